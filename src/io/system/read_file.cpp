#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "brazier/error.h"
#include "brazier/load.h"
#include "io/path.h"
#include "io/read/byte_reader.h"

namespace brazier {

std::string DiskReader::operator()(const std::string& name, std::size_t max_bytes) const {
  std::error_code unknown;
  const std::uintmax_t size = std::filesystem::file_size(path_of(name), unknown);
  if (!unknown && size > max_bytes) throw too_large(name, max_bytes);

  std::ifstream file{path_of(name), std::ios::binary};
  std::string bytes;
  bytes.reserve(unknown ? 0 : size);
  std::array<char, 65536> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    bytes.append(block.data(), file.gcount());
    if (bytes.size() > max_bytes) throw too_large(name, max_bytes);
  }
  if (!file.eof()) throw Error{fmt::format("cannot read {}: {}", name, std::generic_category().message(errno))};
  return bytes;
}

}  // namespace brazier
