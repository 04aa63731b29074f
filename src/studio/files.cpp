#include "studio/files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "brazier/error.h"
#include "core/keys/words.h"
#include "io/read/byte_reader.h"

namespace brazier::studio {
namespace {

std::string series_of(const std::string& path) {
  std::string name = base_name(path);
  std::erase_if(name, [](char letter) { return letter >= '0' && letter <= '9'; });
  return folder_of(path) + name;
}

}  // namespace

std::string base_name(std::string_view path) { return std::string{path.substr(path.find_last_of("/\\") + 1)}; }

std::string folder_of(std::string_view path) { return std::string{path.substr(0, path.find_last_of("/\\") + 1)}; }

std::string plain_path(std::string_view path) {
  std::vector<std::string_view> parts;
  for (std::size_t begin = 0; begin <= path.size();) {
    const std::string_view part = path.substr(begin, path.find_first_of("/\\", begin) - begin);
    const bool is_at_an_end = begin == 0 || begin + part.size() == path.size();
    begin += part.size() + 1;
    if (part == ".." && !parts.empty() && !parts.back().empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (part != "." && (!part.empty() || is_at_an_end)) {
      parts.push_back(part);
    }
  }
  return fmt::format("{}", fmt::join(parts, "/"));
}

bool has_ending(std::string_view name, std::string_view ending) { return lower_case(name).ends_with(ending); }

const std::string& checked_name(const std::string& name) {
  constexpr std::size_t longest = 200;
  // A % could number the frames, and the rest cannot be in a file's name on some system.
  constexpr std::string_view barred = R"(/\%:*?"<>|)";
  const auto is_barred = [&](char letter) {
    return static_cast<unsigned char>(letter) < ' ' || barred.find(letter) != std::string_view::npos;
  };
  if (name.empty() || name.size() > longest || name.front() == '.' || std::any_of(name.begin(), name.end(), is_barred))
    throw Error{fmt::format("a name needs 1 to {} bytes, no dot at its start, and none of {}", longest, barred)};
  return name;
}

FileSet::FileSet(const Files& files) {
  for (const auto& [given, bytes] : files) {
    const std::string path = plain_path(given);
    if (!by_path_.emplace(path, bytes).second) continue;
    series_.insert(series_of(path));
    if (const auto [named, is_first] = by_name_.emplace(base_name(path), bytes); !is_first) named->second = nullptr;
  }
}

Bytes FileSet::find(std::string_view path) const {
  const std::string plain = plain_path(path);
  if (const auto file = by_path_.find(plain); file != by_path_.end()) return file->second;
  // Numbered frames that are in their own folder take no more from another.
  const auto named = by_name_.find(base_name(plain));
  return named == by_name_.end() || series_.contains(series_of(plain)) ? nullptr : named->second;
}

FileSource FileSet::source() const {
  const auto read = [this](const std::string& path, std::size_t max_bytes) {
    const Bytes bytes = find(path);
    if (!bytes)
      throw Error{fmt::format("the studio has not been given {}; drop that file on the page", base_name(path))};
    if (bytes->size() > max_bytes) throw too_large(base_name(path), max_bytes);
    return *bytes;
  };
  const auto list = [this](const std::string& folder) {
    std::vector<std::string> names;
    for (const auto& [name, bytes] : by_name_) {
      if (find(folder + name)) names.push_back(name);
    }
    return names;
  };
  return {read, list};
}

}  // namespace brazier::studio
