#include "io/write/lottie_writer.h"

#include <algorithm>
#include <utility>

namespace brazier {
namespace {

using LottieJson = lottie::Json;

/// A path, because Telegram allows no solid layers.
Band backdrop(const Picture& picture, Color color) {
  const auto width = static_cast<float>(picture.size.width);
  const auto height = static_cast<float>(picture.size.height);
  Band band{color, {}, {4}};
  Point last;
  for (const Point corner : {Point{width, 0}, Point{width, height}, Point{0, height}, Point{0, 0}}) {
    band.segments.push_back({std::exchange(last, corner), corner, corner});
  }
  return band;
}

/// Puts a comma before each item but the first.
LottieWriter::Printer list_to(const LottieWriter::Printer& put) {
  return [&put, comma = std::string_view{}](std::string_view item) mutable {
    put(std::exchange(comma, ","));
    put(item);
  };
}

std::string asset_of(const Part& part) { return "layer-" + std::to_string(part.layer); }

}  // namespace

LottieWriter::LottieWriter(const WriterContext& context, FrameRate ticks, Size page, bool is_sticker)
    : job_{context.job},
      picture_{context.picture},
      ticks_{ticks},
      page_{page},
      is_sticker_{is_sticker},
      has_blends_{!is_sticker &&
                  std::any_of(picture_.layers.begin(), picture_.layers.end(),
                              [](const Picture::Layer& layer) { return layer.look.blend != Blend::normal; })},
      held_{context.job},
      morphs_{context},
      opacities_(picture_.layers.size()) {
  for (const Part& part : parts_of(picture_))
    parts_.push_back({part, {job_.recipe, picture_.bands[part.end_band - 1].role}});
}

// The first group is drawn on top, so the hottest band comes first.

void LottieWriter::encode(OutputFrame& frame) const {
  const std::vector<Band>& bands = frame.trace(morphs_.is_on()).bands;
  frame.packets.clear();
  for (const DrawnPart& part : parts_) {
    std::string& groups = frame.packets.emplace_back();
    for (std::size_t band = part.end_band; band-- > part.first_band;)
      lottie::append_group(groups, bands[band], name_of(band), part.lattice);
  }
}

std::string LottieWriter::morphing_groups(const DrawnPart& part) const {
  std::string groups;
  for (std::size_t band = part.end_band; band-- > part.first_band;) {
    const std::vector<Morph>& morphs = *morphs_.morphs_of(band);
    lottie::append_group(groups, morphs, picture_.bands[band].color, name_of(band), part.lattice, ticks_a_frame());
  }
  return groups;
}

void LottieWriter::write(OutputFrame& frame) {
  std::size_t bytes = morphs_.add(frame);
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    DrawnPart& part = parts_[i];
    bytes += part.cels.add(std::move(frame.packets[i]));
    if (part.cels.list().back().first_drawing < frame.drawing) continue;
    for (std::size_t band = part.first_band; band < part.end_band; ++band)
      part.rlottie_points += lottie::rlottie_points(frame.shapes.bands[band]);
  }
  for (std::size_t i = 0; i < opacities_.size(); ++i) opacities_[i].push_back(frame.shapes.layers[i].opacity);
  held_.add(bytes);
}

/// Some players fade each fill of a layer on its own, so that the bands show through one another. A matte fades them
/// as one picture in all players, but on a canvas lottie-web cannot blend the result.
bool LottieWriter::needs_matte(const Part& part) const {
  const std::vector<float>& opacities = opacities_[part.layer];
  return !is_sticker_ && part.end_band - part.first_band > 1 &&
         picture_.layers[part.layer].look.blend == Blend::normal &&
         std::any_of(opacities.begin(), opacities.end(), [](float opacity) { return opacity > 0 && opacity < 1; });
}

std::size_t LottieWriter::rlottie_points() const {
  const std::size_t of_rectangle = lottie::rlottie_points(backdrop(picture_, {}));
  std::size_t points = picture_.background.a > 0 ? of_rectangle : 0;
  for (const DrawnPart& part : parts_) {
    if (needs_matte(part)) points += of_rectangle;
    if (morphs_.morphs_of(part.first_band) == nullptr) {
      points += part.rlottie_points;
      continue;
    }
    for (std::size_t band = part.first_band; band < part.end_band; ++band)
      points += lottie::rlottie_points(*morphs_.morphs_of(band));
  }
  return points;
}

/// It costs bytes, so it is done only where it is enough, and to no more bands than need be.
void LottieWriter::share_paths_for_rlottie() {
  std::size_t points = rlottie_points();
  std::vector<std::pair<std::size_t, std::vector<Morph>>> shared;
  for (std::size_t band = picture_.bands.size(); band-- > 0 && points > lottie::rlottie_budget;) {
    const std::vector<Morph>* own = morphs_.morphs_of(band);
    if (own == nullptr) continue;
    std::vector<Morph> fewest = on_fewest_paths(*own);
    if (fewest.size() >= own->size()) continue;
    points -= lottie::rlottie_points(*own) - lottie::rlottie_points(fewest);
    shared.emplace_back(band, std::move(fewest));
  }
  if (points > lottie::rlottie_budget) return;
  for (auto& [band, morphs] : shared) morphs_.replace(band, std::move(morphs));
}

std::size_t LottieWriter::print(const Printer& put) {
  morphs_.finish();
  if (!is_sticker_) share_paths_for_rlottie();
  LottieJson top = is_sticker_ ? LottieJson{{"tgs", 1}} : LottieJson::object();
  top.update(LottieJson{{"v", "5.5.2"},
                        {"fr", lottie::short_number(ticks_.per_second())},
                        {"ip", 0},
                        {"op", tick_of(job_.drawings())},
                        {"w", page_.width},
                        {"h", page_.height},
                        {"nm", "Fire"},
                        {"ddd", 0}});
  put(lottie::opening(top, "assets"));
  const Printer put_asset = list_to(put);
  for (const DrawnPart& part : parts_) {
    if (!needs_matte(part)) continue;
    put_asset(lottie::opening({{"id", asset_of(part)}}, "layers"));
    print_part(part, {}, list_to(put));
    put("]}");
  }
  put(R"(],"layers":[)");
  const Printer put_layer = list_to(put);
  // The first layer is drawn on top.
  // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot compile the library's views::reverse
  for (auto part = parts_.rbegin(); part != parts_.rend(); ++part)
    needs_matte(*part) ? print_matted(*part, put_layer) : print_part(*part, opacities_[part->layer], put_layer);
  if (picture_.background.a > 0)
    print_rectangle(picture_.background, morphs_.is_on() ? "background" : "", {}, LottieJson::object(), put_layer);
  put("]}\n");
  return rlottie_points();
}

void LottieWriter::print_part(const DrawnPart& part, std::span<const float> opacities, const Printer& put) const {
  const auto print_cel = [&](const Cels::Cel& cel) {
    if (cel.text.empty()) return;
    const Blend blend = picture_.layers[part.layer].look.blend;
    put(lottie::opening(shape_layer(cel, name_of(part), part.lattice, opacities, blend), "shapes") + cel.text + "]}");
  };
  if (morphs_.morphs_of(part.first_band) != nullptr) return print_cel({0, job_.drawings(), morphing_groups(part)});
  std::for_each(part.cels.list().begin(), part.cels.list().end(), print_cel);
}

/// Older players take the layer above as the matte, and newer ones the layer that "tp" names.
void LottieWriter::print_matted(const DrawnPart& part, const Printer& put) const {
  constexpr int composition = 0;
  constexpr int by_alpha = 1;
  const std::size_t matte = 2 * part.layer + 1;
  print_rectangle({255, 255, 255, 255}, morphs_.is_on() ? "opacity" : "", opacities_[part.layer],
                  {{"ind", matte}, {"td", 1}}, put);
  LottieJson matted = layer(composition, {0, job_.drawings(), {}}, name_of(part), lottie::transform(1), Blend::normal);
  matted.update(LottieJson{{"ind", matte + 1},
                           {"tt", by_alpha},
                           {"tp", matte},
                           {"refId", asset_of(part)},
                           {"w", page_.width},
                           {"h", page_.height}});
  put(matted.dump());
}

void LottieWriter::print_rectangle(Color color, const std::string& name, std::span<const float> opacities,
                                   const LottieJson& more, const Printer& put) const {
  const Lattice lattice{job_.recipe, Picture::Role::flame};
  Cels::Cel cel{0, job_.drawings(), {}};
  lottie::append_group(cel.text, backdrop(picture_, color), name, lattice);
  LottieJson head = shape_layer(cel, name, lattice, opacities, Blend::normal);
  head.update(more);
  put(lottie::opening(head, "shapes") + cel.text + "]}");
}

/// Only a morph is fit for an editor, and drawings would repeat the names in every frame.
std::string LottieWriter::name_of(std::size_t band) const { return morphs_.is_on() ? band_name(picture_, band) : ""; }

std::string LottieWriter::name_of(const Part& part) const {
  if (!morphs_.is_on()) return "";
  const std::string& layer = picture_.layers[part.layer].name;
  if (!layer.empty()) return layer;
  return picture_.bands[part.first_band].role == Picture::Role::fuel ? "fuel" : "fire";
}

long LottieWriter::tick_of(int drawing) const {
  return std::lround(picture_.clock.seconds(job_.start_of(drawing)) * ticks_.per_second());
}

LottieJson LottieWriter::layer(int type, const Cels::Cel& cel, const std::string& name, LottieJson transform,
                               Blend blend) const {
  LottieJson head{{"ty", type},
                  {"ddd", 0},
                  {"sr", 1},
                  {"st", 0},
                  {"ip", tick_of(cel.first_drawing)},
                  {"op", tick_of(cel.end_drawing)},
                  {"ks", std::move(transform)}};
  if (!name.empty()) head["nm"] = name;
  constexpr int screen = 2;
  // On a canvas, lottie-web keeps the last blend mode until a layer names another.
  if (has_blends_) head["bm"] = blend == Blend::normal ? 0 : screen;
  return head;
}

/// Without its shapes. With no `opacities`, it is solid.
LottieJson LottieWriter::shape_layer(const Cels::Cel& cel, const std::string& name, const Lattice& lattice,
                                     std::span<const float> opacities, Blend blend) const {
  LottieJson keys = LottieJson::array();
  const auto hold = [&](int drawing, float opacity) {
    const LottieJson percent = LottieJson::array({lottie::short_number(std::round(1000 * opacity) / 10.0)});
    if (keys.empty() || keys.back()["s"] != percent)
      keys.push_back({{"t", tick_of(drawing)}, {"s", percent}, {"h", 1}});
  };
  for (int drawing = cel.first_drawing; drawing < cel.end_drawing; ++drawing)
    hold(drawing, opacities.empty() ? 1 : opacities[drawing]);
  // Newer rlottie shows a layer on its out tick too, so each but the last also turns clear there.
  if (cel.end_drawing < job_.drawings()) hold(cel.end_drawing, 0);
  const Point corner{static_cast<float>(page_.width - picture_.size.width) / 2,
                     static_cast<float>(page_.height - picture_.size.height) / 2};
  constexpr int shapes = 4;
  const LottieJson opacity = keys.size() == 1 ? lottie::fixed(keys[0]["s"][0]) : LottieJson{{"a", 1}, {"k", keys}};
  return layer(shapes, cel, name, lottie::transform(lattice.step(), opacity, corner), blend);
}

}  // namespace brazier
