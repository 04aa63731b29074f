#include <string>
#include <vector>

#include "fuzz.h"
#include "io/media/system_media.h"
#include "io/read/palette_file.h"

void brazier::fuzz::take(std::string_view input) {
  std::vector<std::string> warnings;
  require(!read_palette(std::string{input}, "fuzz.pal", system_media(), warnings).empty());
}
