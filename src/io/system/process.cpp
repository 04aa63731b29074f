#include "io/system/process.h"

namespace brazier {

bool ProgramOutput::read_line(std::string& line) const {
  line.clear();
  for (std::byte letter{}; read({&letter, 1}) == 1; line += static_cast<char>(letter)) {
    if (letter == std::byte{'\n'}) return true;
  }
  return false;
}

}  // namespace brazier
