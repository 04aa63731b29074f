#include "io/numbering.h"

#include <fmt/format.h>

#include <algorithm>

namespace brazier {
namespace {

/// Outside ASCII, nearly all that names hold is letters.
bool is_letter(char byte) {
  return static_cast<unsigned char>(byte) > '~' || ((byte | ' ') >= 'a' && (byte | ' ') <= 'z');
}

bool is_in_word(char byte) { return is_letter(byte) || (byte >= '0' && byte <= '9'); }

/// As ffmpeg has it, so %4d is filled with zeros too.
std::optional<Numbering> from_percent(const std::string& path, std::size_t at) {
  const std::size_t end = path.find_first_not_of("0123456789", at + 1);
  if (end == std::string::npos || path[end] != 'd') return std::nullopt;
  const std::string width = path.substr(at + 1, end - at - 1);
  // %20d is the space of a URL.
  const bool is_number = width.starts_with('0') ? width.size() <= 3 : width.size() <= 1 && !is_letter(path[end + 1]);
  if (!is_number) return std::nullopt;
  return Numbering{path.substr(0, at), path.substr(end + 1), std::stoi('0' + width)};
}

/// As Blender and Nuke have it: one for each digit.
std::optional<Numbering> from_hashes(const std::string& path, std::size_t at) {
  const std::size_t end = std::min(path.find_first_not_of('#', at), path.size());
  if (end == at + 1 && ((at > 0 && is_in_word(path[at - 1])) || path[end] != '.')) return std::nullopt;
  return Numbering{path.substr(0, at), path.substr(end), static_cast<int>(end - at)};
}

}  // namespace

std::optional<Numbering> Numbering::in(const std::string& path) {
  for (std::size_t at = path.find_last_of("/\\") + 1; (at = path.find_first_of("%#", at)) != std::string::npos; ++at) {
    if (auto numbering = path[at] == '%' ? from_percent(path, at) : from_hashes(path, at)) return numbering;
  }
  return std::nullopt;
}

std::string Numbering::name(int number) const { return fmt::format("{}{:0>{}}{}", before, number, digits, after); }

}  // namespace brazier
