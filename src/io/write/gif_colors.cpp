#include "io/write/gif_colors.h"

#include <algorithm>
#include <bit>

#include "core/color/color_math.h"
#include "core/fuel/fuel_mask.h"
#include "core/kernels/blend.h"
#include "core/keys/layers.h"
#include "core/light/firelight.h"
#include "core/light/surface.h"
#include "core/paint/fuel_paint.h"
#include "core/time/burn_envelope.h"

namespace brazier {
namespace {

/// How much an error in a colour shows. The eye finds a step in a slow gradient long before one on a moving edge.
enum Weight : int {
  edge = 1,     ///< flame over glow, and the rim of drawn fuel
  flame = 12,   ///< the palette's gradient, and a picture's own colours
  halo = 48,    ///< glow alone, the slowest gradient
  flat = 4096,  ///< the background and drawn fuel
};

struct Candidate {
  Color color;
  Weight weight;
};

using Candidates = std::vector<Candidate>;

void add(Candidates& candidates, Color color, Weight weight) {
  const bool repeats = !candidates.empty() && candidates.back().color == color && candidates.back().weight >= weight;
  if (!repeats) candidates.push_back({color, weight});
}

Weight weight_of_shade(const Look& look, int shade) {
  if (shade == 0 || (look.style == Style::bands && shade % look.shades_per_band == 0)) return flat;
  // Under a halo, the faint shades are never seen alone.
  const bool lets_glow_through =
      !look.glowing.empty() && look.glowing[256 * look.last_glow + shade] != look.table.colors[shade];
  return lets_glow_through ? edge : flame;
}

void add_flames(Candidates& candidates, const Look& look) {
  for (int shade = 0; shade <= look.last_shade; ++shade) {
    add(candidates, look.table.colors[shade], weight_of_shade(look, shade));
    for (std::size_t at = shade; at < look.glowing.size(); at += 256)
      add(candidates, look.glowing[at], shade == 0 ? halo : edge);
  }
}

/// Smoke of each shade and a few thicknesses, alone and behind the flames.
void add_smoke(Candidates& candidates, const Look& look) {
  const bool is_smooth = look.style == Style::smooth;
  constexpr int bands = SmokeLook::shades_per_band;
  const int stride = look.style == Style::pixel ? bands : 4;
  const int thicknesses = is_smooth ? 8 : 1;
  for (int shade = 0; shade <= (is_smooth ? 255 : bands * std::ssize(SmokeLook::levels)); shade += stride) {
    const Color smoke = look.smoke->table.colors[shade];
    for (int thickness = 1; thickness <= thicknesses; ++thickness) {
      const Color thinned = with_opacity(smoke, static_cast<float>(thickness) / static_cast<float>(thicknesses));
      add(candidates, thinned, is_smooth ? flame : shade % bands == 0 ? flat : edge);
    }
    for (int heat = 0; heat <= look.last_shade && shade % bands == 0; heat += 2)
      add(candidates, over(look.table.colors[heat], smoke), edge);
  }
}

/// The scorch and the glow of a front, on the fuel's one colour or on paper.
void add_charring(Candidates& candidates, const Look& look, Color fuel) {
  for (int amount = 0; amount < 256; amount += 5) {
    const auto byte = static_cast<std::uint8_t>(amount);
    for (const Color color :
         {charred(look, fuel, byte, 0), charred(look, fuel, 255, byte), charred(look, fuel, 0, byte)})
      add(candidates, color, edge);
  }
}

void add_own_colors(Candidates& candidates, const Fuel& fuel) {
  // A prime stride, so that the samples do not line up in columns.
  const std::size_t stride = fuel.mask.size() < 20'000 ? 1 : fuel.mask.size() < 1'000'000 ? 37 : 1009;
  for (std::size_t i = 0; 3 * i < fuel.colors.size(); i += stride) {
    const Color own{fuel.colors[3 * i], fuel.colors[3 * i + 1], fuel.colors[3 * i + 2], 255};
    if (fuel.mask[i] > 0) add(candidates, own, flame);
  }
}

void add_fuel(Candidates& candidates, const Look& look, const Fuel& fuel) {
  constexpr int covers = 8;
  for (int shade = 0; shade <= look.last_shade; shade += look.style == Style::pixel ? 1 : 4) {
    const Color behind = look.table.colors[shade];
    for (int cover = 1; cover < covers; ++cover)
      add(candidates, over(with_opacity(look.fuel_color, static_cast<float>(cover) / covers), behind), edge);
    add(candidates, over(look.fuel_color, behind), look.fuel_color.a == 255 ? flat : flame);
  }
  add_own_colors(candidates, fuel);
  constexpr std::size_t most_pictures = 8;
  const std::size_t pictures = fuel.colors.empty() ? 0 : fuel.footage.ends.size();
  Fuel later;
  for (std::size_t i = 1; i < std::min(pictures, most_pictures); ++i) {
    fuel.footage.read(static_cast<int>(i * pictures / std::min(pictures, most_pictures)), later);
    add_own_colors(candidates, later);
  }
}

Candidates colors_of(const Picture::Layer& layer, const Fuel& fuel) {
  Candidates candidates;
  add_flames(candidates, layer.look);
  if (layer.look.smoke) add_smoke(candidates, layer.look);
  if (!layer.look.draws_fuel) return candidates;
  add_fuel(candidates, layer.look, fuel);
  if (const BurnKeys burn{layer.recipe}; burn.reveal || burn.consume)
    add_charring(candidates, layer.look, fuel.colors.empty() ? layer.look.fuel_color : Color{230, 230, 230, 255});
  return candidates;
}

/// Takes the colour that is worst served by those taken, again and again (Gonzalez, 1985).
std::vector<Color> spread_over(const Candidates& candidates, std::size_t most, int tolerance) {
  std::vector<Color> taken;
  std::vector<std::int64_t> errors(candidates.size(), INT64_MAX);
  const auto clearer = [](const Candidate& a, const Candidate& b) { return a.color.a < b.color.a; };
  auto next = std::min_element(candidates.begin(), candidates.end(), clearer) - candidates.begin();
  while (taken.size() < most && errors[next] > tolerance) {
    taken.push_back(candidates[next].color);
    for (std::size_t i = 0; i < errors.size(); ++i)
      errors[i] = std::min(errors[i], std::int64_t{candidates[i].weight} * gap(candidates[i].color, taken.back()));
    next = std::max_element(errors.begin(), errors.end()) - errors.begin();
  }
  return taken;
}

/// Each of `tops` as the renderer would lay it over one colour.
Candidates laid_over(Candidates tops, Color behind, float opacity, Blend blend) {
  const auto count = static_cast<int>(tops.size());
  Plane<std::uint32_t> row{count, 1};
  Plane<float> sums{count, 4};
  std::fill_n(row[0], count, std::bit_cast<std::uint32_t>(behind));
  kernels::blend_row(row[0], 1, Blend::normal, sums);
  for (int i = 0; i < count; ++i) row[0][i] = std::bit_cast<std::uint32_t>(tops[i].color);
  kernels::blend_row(row[0], opacity, blend, sums);
  kernels::resolve_row(sums, row[0]);
  for (int i = 0; i < count; ++i) tops[i].color = std::bit_cast<Color>(row[0][i]);
  return tops;
}

/// A layer's colours on the background; and a few of them on a few of all that can be behind it.
void add_layer(Candidates& all, const Candidates& own, const Picture::Layer& layer, Color background) {
  const Look& look = layer.look;
  constexpr std::size_t few = 24;
  const std::vector<Color> behind = spread_over(all, few, 0);
  Candidates some;
  for (const Color color : spread_over(own, 2 * few, 0)) some.push_back({color, edge});
  const auto join = [&](const Candidates& more) { all.insert(all.end(), more.begin(), more.end()); };
  constexpr int fade_steps = 6;
  const int steps = look.opacity.moves() ? fade_steps : 1;
  for (int step = steps; step > 0; --step) {
    const auto opacity = static_cast<float>(look.opacity.most() * step / steps);
    join(laid_over(step == steps ? own : some, background, opacity, look.blend));
    for (const Color color : behind) join(laid_over(some, color, opacity, look.blend));
  }
  if (layer.additive == 0) return;
  for (const Color color : behind) join(laid_over(some, color, 1, Blend::add));
}

/// The same colours again, in each layer's firelight from dim to bright.
void add_lit(Candidates& all, const Picture& picture, const Ambience& ambience) {
  const auto count = static_cast<int>(all.size());
  Plane<std::uint32_t> rows{count, 2};
  for (int i = 0; i < count; ++i) rows[0][i] = std::bit_cast<std::uint32_t>(all[i].color);
  Plane<float> light{count, 4};
  for (const Picture::Layer& layer : picture.layers) {
    if (!layer.look.has_flames) continue;
    const LinearRgb tint = light_thrown_by(layer.look, 0.7F);
    // Each colour gets one strength, so there are no more of them than before.
    for (int i = 0; i < count; ++i) {
      const double share = uniform(hash(0, i));
      const auto strength = static_cast<float>(share * share * picture.light.most()) * ambience.share_of_fire;
      for (int channel = 0; channel < 3; ++channel) light[channel][i] = strength * tint[channel];
    }
    kernels::light_row({rows[0], rows[0], rows[0], 0}, {{light[0], light[1], light[2]}, light[3], light[3]},
                       ambience.half_bright, rows[1], count);
    for (int i = 0; i < count; ++i) all.push_back({std::bit_cast<Color>(rows[1][i]), flame});
  }
}

Candidates colors_behind(const Picture& picture, const Backdrop& backdrop) {
  if (!backdrop) return {{picture.background, flat}};
  constexpr int pictures = 4;
  constexpr std::uint64_t samples = 1500;
  Candidates all;
  for (int i = 0; i < pictures; ++i) {
    const BackdropPixels pixels = backdrop(i * picture.clock.frames / pictures);
    if (!pixels || pixels->size() != sizeof(Color) * area(picture.size)) return {{picture.background, flat}};
    Candidates some;
    for (std::uint64_t sample = 0; sample < samples; ++sample) {
      const std::uint8_t* pixel = &(*pixels)[sizeof(Color) * (hash(0, i, sample) % area(picture.size))];
      some.push_back({over({pixel[0], pixel[1], pixel[2], pixel[3]}, picture.background), flame});
    }
    if (picture.lights) add_lit(some, picture, Ambience{*pixels});
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

/// Colours one level apart look the same, and merging them makes a smaller file. That is done only where the GIF
/// cannot be exact anyway.
int tolerance_of(const Picture& picture) {
  const std::span<const Color> index = picture.index();
  const bool has_soft_alpha = std::any_of(index.begin(), index.end(), [](Color color) { return color.a % 255 != 0; });
  return picture.layers.front().look.style == Style::smooth && has_soft_alpha ? flame * weighted_dot(0, 1, 1, 0, 1, 1)
                                                                              : 0;
}

bool is_thin(const Look& look) {
  // A prop that only fades in or out is not worth dots on the edges of all the flames.
  if (look.smoke || look.opacity.most() < 1 || (look.opacity.moves() && look.has_flames)) return true;
  const auto is_see_through = [](Color color) { return color.a > 0 && color.a < 240; };
  if (look.draws_fuel && is_see_through(look.fuel_color)) return true;
  if (look.style == Style::bands) return std::any_of(look.band_colors.begin(), look.band_colors.end(), is_see_through);
  const auto shades = std::span{look.table.colors}.first(look.last_shade + 1);
  return 2 * std::count_if(shades.begin(), shades.end(), is_see_through) > look.last_shade;
}

}  // namespace

bool has_veil(const Picture& picture) {
  return picture.background.a < 255 && !picture.has_backdrop &&
         std::any_of(picture.layers.begin(), picture.layers.end(),
                     [](const Picture::Layer& layer) { return is_thin(layer.look); });
}

std::vector<Color> gif_colors(const Picture& picture, const Fuel& fuel) {
  Candidates soft;
  if (picture.is_composite) soft = colors_behind(picture, fuel.backdrop);
  const Color behind = soft.empty() ? Color{} : soft.front().color;
  for (std::size_t i = 0; i < picture.layers.size(); ++i) {
    const Picture::Layer& layer = picture.layers[i];
    Candidates own = colors_of(layer, fuel_of_layer(fuel, i, names_own_fuel(layer.recipe)));
    if (picture.lights && layer.look.draws_fuel) add_lit(own, picture, Ambience{});
    picture.is_composite ? add_layer(soft, own, layer, behind) : soft.swap(own);
  }
  Candidates hard;
  const bool is_dithered = has_veil(picture);
  if (is_dithered) hard.push_back({{}, flat});
  for (const auto& [color, weight] : soft) add(hard, one_bit_alpha(color, is_dithered ? 1 : half_solid), weight);
  return spread_over(hard, 256, tolerance_of(picture));
}

}  // namespace brazier
