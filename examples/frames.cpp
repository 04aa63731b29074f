// Writes one loop of a torch to torch.rgba, as raw frames of 128x256 pixels.

#include <brazier/fire.h>

#include <fstream>
#include <vector>

int main() {
  auto recipe = brazier::Recipe::preset("torch");
  recipe.set("size", "[128, 256]");
  brazier::Fire fire{recipe};

  std::vector<std::uint8_t> rgba(std::size_t{4} * fire.size().width * fire.size().height);
  std::ofstream file{"torch.rgba", std::ios::binary};
  for (int frame = 0; frame < recipe.frame_count(); ++frame) {
    fire.seek(frame);
    fire.paint(rgba);
    file.write(reinterpret_cast<const char*>(rgba.data()), std::ssize(rgba));
  }
  return file.flush() ? 0 : 1;
}
