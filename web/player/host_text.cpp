// A script has no function pointers to give, so the core's two callbacks for a text are the module's imports.
#include "brazier/brazier.h"

extern "C" {

[[clang::import_module("host"), clang::import_name("measure_line")]] void measure_line(void* user, const char* line,
                                                                                       brazier_line_metrics* metrics);
[[clang::import_module("host"), clang::import_name("draw_line")]] void draw_line(void* user, const char* line, double x,
                                                                                 double y, double scale);

brazier_status brazier_draw_host_text(const brazier_recipe* recipe, const char* layer) {
  return brazier_draw_text(recipe, layer, measure_line, draw_line, nullptr);
}
}
