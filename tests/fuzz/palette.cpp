#include "fuzz.h"
#include "io/read/palette_file.h"

void brazier::fuzz::take(std::string_view input) { require(!parse_palette_text(input, "fuzz.pal").empty()); }
