#include "studio/losses.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "core/engines/engine_list.h"
#include "core/keys/layers.h"

namespace brazier::studio {
namespace {

std::set<std::string_view> only_in_pixels(const Recipe& recipe) {
  std::set<std::string_view> parts;
  for (const Recipe& layer : layers_of(recipe)) {
    const auto has_any = [&](const std::string& key) {
      return layer.get(key) != "0" || Entries::of(layer).keyframes(key) != nullptr;
    };
    const Plume plume = plume_of(layer);
    const std::string style = plume.has_flames || plume.has_smoke ? layer.get("paint.style") : "";
    if (style == R"("smooth")") parts.insert("the gradient (it becomes flat bands)");
    if (style == R"("pixel")") parts.insert("the blocks (they become curves)");
    if (has_any("glow.strength")) parts.insert("the glow");
    if (has_any("sparks.rate") || has_any("sparks.burst")) parts.insert("the sparks");
  }
  return parts;
}

}  // namespace

std::vector<std::string> losses_in(const FormatInfo& format, const Recipe& recipe) {
  if (format.alpha == FormatInfo::Alpha::one_bit && recipe.get("background") == R"("none")")
    return {fmt::format("{} leaves out soft edges: each pixel is solid or clear", format.title)};
  std::set<std::string_view> parts = only_in_pixels(recipe);
  if (format.content != FormatInfo::Content::shapes || parts.empty()) return {};
  const std::string_view last = parts.extract(std::prev(parts.end())).value();
  return {
      fmt::format("{} leaves out {}{}{}", format.title, fmt::join(parts, ", "), parts.empty() ? "" : " and ", last)};
}

}  // namespace brazier::studio
