// dump RECIPE: writes every frame's field and pixels to files of those names, and the fire to é火🔥.gif, through the C
// library. It has no manifest, like most programs that load the library.

#include <brazier/brazier.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) \
  if ((call) != BRAZIER_OK) return fputs(brazier_error_message(), stderr), 2

int main(int argc, char** argv) {
  if (argc != 2) return 1;
  brazier_recipe* recipe;
  brazier_fire* fire;
  brazier_size size;
  int frames;
  CHECK(brazier_recipe_load(argv[1], &recipe));
  CHECK(brazier_recipe_frame_count(recipe, &frames));
  CHECK(brazier_recipe_size(recipe, &size));
  CHECK(brazier_fire_load(recipe, NULL, 0, NULL, &fire));

  const size_t bytes = (size_t)4 * size.width * size.height;
  uint8_t* rgba = malloc(bytes);
  FILE* fields = fopen("field", "wb");
  FILE* pixels = fopen("pixels", "wb");
  for (int frame = 0; frame < frames; ++frame) {
    brazier_field field;
    CHECK(brazier_fire_seek(fire, frame));
    CHECK(brazier_fire_field(fire, NULL, &field));
    fwrite(field.values, sizeof(float) * field.columns, field.rows, fields);
    CHECK(brazier_fire_paint(fire, rgba, bytes, 0));
    fwrite(rgba, 1, bytes, pixels);
  }
  const brazier_output output = {"é火🔥.gif", NULL};
  CHECK(brazier_export(recipe, &output, 1, NULL, NULL));
  return 0;
}
