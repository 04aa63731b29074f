#include "io/read/svg_strokes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/keys/words.h"
#include "io/read/svg_geometry.h"

namespace brazier {
namespace {

struct SvgTag {
  std::string_view name;  ///< without a prefix
  std::vector<std::pair<std::string_view, std::string_view>> attributes{};
  bool opens = true;
  bool closes = false;

  [[nodiscard]] std::string_view operator[](std::string_view attribute) const {
    const auto found =
        std::find_if(attributes.begin(), attributes.end(), [&](auto& each) { return each.first == attribute; });
    return found != attributes.end() ? found->second : std::string_view{};
  }
  [[nodiscard]] double number(std::string_view attribute, double otherwise = 0) const {
    const std::vector<double> numbers = svg_numbers((*this)[attribute]);
    return numbers.empty() ? otherwise : numbers.front();
  }
};

/// Takes off all up to the first of these letters, or to the end, and returns it.
std::string_view take_until(std::string_view& text, std::string_view letters) {
  const std::string_view taken = text.substr(0, text.find_first_of(letters));
  text.remove_prefix(taken.size());
  return taken;
}

void skip_past(std::string_view& text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  text.remove_prefix(at == not_found ? text.size() : at + mark.size());
}

std::optional<SvgTag> take_tag(std::string_view& xml) {
  for (skip_past(xml, "<"); xml.starts_with('!') || xml.starts_with('?'); skip_past(xml, "<"))
    skip_past(xml, xml.starts_with("!--") ? "-->" : xml.starts_with("![CDATA[") ? "]]>" : ">");
  if (xml.empty()) return std::nullopt;
  if (xml.starts_with('/')) return SvgTag{.name = {}, .opens = false, .closes = true};
  const std::string_view name = take_until(xml, " \t\r\n/>");
  SvgTag tag{name.substr(name.find(':') + 1)};
  for (;;) {
    const std::string_view attribute = trimmed(take_until(xml, "=/>"));
    if (!xml.starts_with('=')) break;
    take_until(xml, "\"'");
    const std::string_view quote = xml.substr(0, 1);
    xml.remove_prefix(quote.size());
    tag.attributes.emplace_back(attribute, take_until(xml, quote));
    skip_past(xml, quote);
  }
  tag.closes = xml.starts_with('/');
  return tag;
}

Affine view_of(const SvgTag& root, Pair page) {
  const std::vector<double> box = svg_numbers(root["viewBox"]);
  if (box.size() != 4) return {};
  const std::string_view fit = root["preserveAspectRatio"];
  const auto says = [&](std::string_view word) { return fit.find(word) != not_found; };
  Pair scale{page[0] / box[2], page[1] / box[3]};
  if (!says("none")) scale.fill(says("slice") ? std::max(scale[0], scale[1]) : std::min(scale[0], scale[1]));
  const auto move = [&](int axis, std::string_view least, std::string_view most) {
    const double share = says(least) ? 0 : says(most) ? 1 : 0.5;
    return share * (page[axis] - scale[axis] * box[2 + axis]) - scale[axis] * box[axis];
  };
  return Affine::scale_and_move(scale, {move(0, "xMin", "xMax"), move(1, "YMin", "YMax")});
}

/// Each shape starts where SVG 2 says that its path does, and goes the same way.
std::vector<Stroke> lines_in(const SvgTag& tag) {
  if (tag.name == "path") return svg_path(tag["d"]);
  if (tag.name == "line") return {{{tag.number("x1"), tag.number("y1")}, {tag.number("x2"), tag.number("y2")}}};
  if (tag.name == "polyline" || tag.name == "polygon")
    return svg_path(fmt::format("M{}{}", tag["points"], tag.name == "polygon" ? "z" : ""));
  const double rx = tag.number("rx", tag.number("ry", tag.number("r")));
  const double ry = tag.number("ry", rx);
  if (tag.name == "circle" || tag.name == "ellipse") {
    return svg_path(fmt::format("M{0} {1} a{2} {3} 0 0 1 {4} 0 a{2} {3} 0 0 1 {5} 0", tag.number("cx") + rx,
                                tag.number("cy"), rx, ry, -2 * rx, 2 * rx));
  }
  if (tag.name != "rect") return {};
  const Pair size{tag.number("width"), tag.number("height")};
  const Pair corner{std::min(rx, size[0] / 2), std::min(ry, size[1] / 2)};
  const Pair side{size[0] - 2 * corner[0], size[1] - 2 * corner[1]};
  std::string path = fmt::format("M{} {}", tag.number("x") + corner[0], tag.number("y"));
  for (const double way : {1, -1}) {
    path += fmt::format("h{0} a{2} {3} 0 0 1 {4} {5} v{1} a{2} {3} 0 0 1 {6} {5}", way * side[0], way * side[1],
                        corner[0], corner[1], way * corner[0], way * corner[1], -way * corner[0]);
  }
  return svg_path(path);
}

bool is_never_drawn(const SvgTag& tag) {
  constexpr std::array<std::string_view, 6> stores{"defs", "clipPath", "mask", "marker", "pattern", "symbol"};
  return std::find(stores.begin(), stores.end(), tag.name) != stores.end() || tag["display"] == "none";
}

}  // namespace

std::vector<Stroke> svg_strokes(std::string_view xml, Pair page) {
  std::vector<Stroke> strokes;
  std::size_t points = 0;
  // For each element that is open, its way to the page; or none, if it is not drawn.
  std::vector<std::optional<Affine>> open;
  while (const std::optional<SvgTag> tag = take_tag(xml)) {
    if (tag->opens) {
      const std::optional<Affine> outer = open.empty() ? view_of(*tag, page) : open.back();
      const bool is_drawn = outer && !is_never_drawn(*tag);
      const Affine to_page = is_drawn ? *outer * svg_transform((*tag)["transform"]) : Affine{};
      open.push_back(is_drawn ? std::optional{to_page} : std::nullopt);
      for (Stroke& stroke : is_drawn ? lines_in(*tag) : std::vector<Stroke>{}) {
        std::transform(stroke.begin(), stroke.end(), stroke.begin(), to_page);
        points += stroke.size();
        strokes.push_back(std::move(stroke));
      }
    }
    if (points >= most_svg_points) return {};
    if (tag->closes && !open.empty()) open.pop_back();
  }
  return strokes;
}

}  // namespace brazier
