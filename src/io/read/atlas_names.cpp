#include "io/read/atlas_names.h"

#include <algorithm>
#include <charconv>

#include "core/keys/words.h"

namespace brazier {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// Where Aseprite puts it by default, in brackets, or else wherever a format of the user's has put a listed one.
std::string take_layer(std::string& name, std::span<const std::string> layers) {
  std::string layer;
  const std::size_t open = name.find(" (");
  const std::size_t close = name.rfind(')');
  if (open != not_found && close != not_found && open < close) {
    layer = name.substr(open + 2, close - open - 2);
    name.erase(open, close + 1 - open);
    return layer;
  }
  for (const std::string& listed : layers) {
    if (listed.size() > layer.size() && name.find(listed) != not_found) layer = listed;
  }
  if (layers.size() < 2) return {};
  name.erase(name.rfind(layer), layer.size());
  return layer;
}

}  // namespace

FrameName::FrameName(std::string name, bool is_aseprites, std::span<const std::string> layers) {
  if (is_aseprites) layer = take_layer(name, layers);
  // In "walk.0001", what follows the dot is no extension.
  const std::size_t dot = name.rfind('.');
  if (dot != not_found && name.find_first_of(decimal_digits, dot) == not_found) name.resize(dot);
  const std::size_t end = name.find_last_of(decimal_digits) + 1;
  const std::size_t start = end == 0 ? name.size() : name.find_last_not_of(decimal_digits, end - 1) + 1;
  series = name.substr(0, start);
  if (std::int64_t value = 0;
      end > 0 && std::from_chars(name.data() + start, name.data() + end, value).ec == std::errc{})
    number = value;
  if (const std::size_t mark = series.rfind(" #"); is_aseprites && mark != not_found)
    tag = trimmed(std::string_view{series}.substr(mark + 2));
}

std::string FrameName::title() const {
  return tag.empty() ? series.substr(0, series.find_last_not_of(" _-./:(") + 1) : tag;
}

}  // namespace brazier
