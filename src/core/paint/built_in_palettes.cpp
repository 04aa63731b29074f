#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>

#include "core/color/color_math.h"
#include "core/paint/palette.h"

namespace brazier {
namespace {

Palette stops(std::initializer_list<std::pair<double, std::string_view>> list) {
  Palette palette;
  for (const auto& [position, color] : list) palette.push_back({position, parse_color(color).value()});
  return palette;
}

Palette generated(int count, const auto& channels_of) {
  std::vector<Color> colors;
  for (int i = 0; i < count; ++i) {
    const std::array<int, 3> rgb = channels_of(i);
    colors.push_back(
        {static_cast<std::uint8_t>(rgb[0]), static_cast<std::uint8_t>(rgb[1]), static_cast<std::uint8_t>(rgb[2]), 255});
  }
  return evenly_spaced(colors);
}

Palette retro(int threshold) {
  return generated(256, [&](int heat) {
    return heat > threshold ? std::array{255, 128 + heat / 2, heat * heat / 320} : std::array{heat, heat / 2, 0};
  });
}

Palette applet(int /*threshold*/) {
  return generated(128, [](int i) {
    return i < 32   ? std::array{8 * i, 0, 0}
           : i < 64 ? std::array{255, 8 * (i - 32), 0}
                    : std::array{255, 255, 4 * (i - 64)};
  });
}

/// Planck's law at a red, a green and a blue wavelength, balanced for daylight and exposed as by a film. Where it is
/// dim it is clear instead of dark.
Palette blackbody(int /*threshold*/) {
  const auto radiance = [](double nanometres, double kelvin) {
    return std::expm1(1.4388e7 / (nanometres * 6500)) / std::expm1(1.4388e7 / (nanometres * kelvin));
  };
  Palette palette;
  for (int i = 0; i < 64; ++i) {
    const double position = i / 63.0;
    const double kelvin = 900 + 1600 * position;
    const auto channel = [&](double nanometres) {
      const double exposure = 0.6 * std::pow(18, position) * radiance(nanometres, kelvin) / radiance(630, kelvin);
      return static_cast<std::uint8_t>(std::lround(255 * std::pow(-std::expm1(-exposure), 1 / 2.2)));
    };
    palette.push_back({position, with_opacity({channel(630), channel(532), channel(450), 255},
                                              static_cast<float>(std::min(1.0, 4 * position)))});
  }
  return palette;
}

struct BuiltIn {
  PaletteInfo info;
  Palette (*make)(int threshold);
};

// The translucent ends are vivid, not dark: a dark colour at low alpha is a dirty rim on a light page,
// and a film on a sky. Those of real fire are orange, which is a deep red over black, where red would be pink over
// white.
// clang-format off
constexpr std::array built_ins{
    BuiltIn{{"fire", "Clear red through orange and gold to near white"}, [](int) {
      return stops({{0, "ff400000"}, {0.1, "fc460066"}, {0.25, "f2500a"}, {0.45, "ff8a14"}, {0.68, "ffc23c"}, {0.87, "ffe98c"}, {1, "fffbdc"}}); }},
    BuiltIn{{"blackbody", "The colours of glowing soot, from 900 to 2500 K"}, blackbody},
    BuiltIn{{"flame", "Fire as a camera sees it: a long, clear orange, then gold and white"}, [](int) {
      return stops({{0, "ff640000"}, {0.06, "ff62083c"}, {0.16, "fc6006a8"}, {0.3, "f9720ef4"}, {0.5, "ffa428"}, {0.7, "ffd860"}, {0.87, "fff4b8"}, {1, "fffff4"}}); }},
    BuiltIn{{"blast", "Fire that cools under soot: crimson, orange, gold and white"}, [](int) {
      return stops({{0, "d0200400"}, {0.06, "dc240450"}, {0.16, "e03406b4"}, {0.3, "f25a0cf6"}, {0.5, "ff9e28"}, {0.7, "ffd860"}, {0.87, "fff4b8"}, {1, "fffff4"}}); }},
    BuiltIn{{"ember", "Deep crimson to orange, with little yellow"}, [](int) {
      return stops({{0, "f0480000"}, {0.04, "dc340060"}, {0.11, "ac1c04f0"}, {0.28, "cc2008"}, {0.55, "f8560c"}, {0.8, "ffa028"}, {1, "ffe490"}}); }},
    BuiltIn{{"candle", "Soft amber around a cream core"}, [](int) {
      return stops({{0, "ff6a0000"}, {0.13, "ff841478"}, {0.3, "ffac38e8"}, {0.48, "ffd874"}, {0.7, "fff6d0"}, {1, "fffef4"}}); }},
    BuiltIn{{"toon", "Flat, bright cartoon red, orange, yellow and cream"}, [](int) {
      return stops({{0, "e0281c00"}, {0.125, "e0281c"}, {0.25, "ee3a1c"}, {0.5, "ff8a1c"}, {0.75, "ffd034"}, {1, "fff6c8"}}); }},
    BuiltIn{{"pixel", "Six colours for pixel art"}, [](int) {
      return stops({{0, "00000000"}, {0.12, "8c1c30"}, {0.26, "d8342c"}, {0.44, "f8782c"}, {0.64, "ffb83c"}, {0.82, "ffec78"}, {1, "fffff0"}}); }},
    BuiltIn{{"blue", "A gas flame: clear indigo through azure to ice"}, [](int) {
      return stops({{0, "2020e000"}, {0.12, "2038f080"}, {0.3, "1c64ff"}, {0.55, "28a8ff"}, {0.8, "90e8ff"}, {1, "f0ffff"}}); }},
    BuiltIn{{"gas", "For one calm sheet of flame: a blue veil, a dark zone and a bright inner cone"}, [](int) {
      return stops({{0, "4048ff00"}, {0.16, "3860ffa8"}, {0.3, "2c60ff88"}, {0.48, "2058f858"}, {0.57, "2080ffa0"}, {0.63, "a8f4ff"}, {0.7, "38b4ffe0"}, {1, "1860e870"}}); }},
    BuiltIn{{"spirit", "Ghostly violet, teal and mint"}, [](int) {
      return stops({{0, "6030e000"}, {0.12, "5840e870"}, {0.3, "2088dcd8"}, {0.52, "14d0c0"}, {0.78, "8cffd0"}, {1, "f0fff4"}}); }},
    BuiltIn{{"toxic", "Acid green"}, [](int) {
      return stops({{0, "08803000"}, {0.1, "0c903080"}, {0.25, "1cb02c"}, {0.5, "68e020"}, {0.78, "c8fc48"}, {1, "f8ffd0"}}); }},
    BuiltIn{{"violet", "Purple, magenta and pink"}, [](int) {
      return stops({{0, "5010c000"}, {0.1, "5c14cc80"}, {0.25, "8420e0"}, {0.5, "d838e8"}, {0.78, "ff98e0"}, {1, "fff0fc"}}); }},
    BuiltIn{{"rainbow", "Violet at the tips through every hue to red"}, [](int) {
      return stops({{0, "8020e000"}, {0.08, "8020e0"}, {0.22, "2050ff"}, {0.38, "00c8f0"}, {0.52, "20dc40"}, {0.68, "ffec20"}, {0.84, "ff8c10"}, {1, "ff2020"}}); }},
    BuiltIn{{"smoke", "Translucent greys, light and dark in turn so that they seem to roll"}, [](int) {
      return stops({{0, "78788000"}, {0.17, "686870a8"}, {0.33, "8c8c94e0"}, {0.5, "74747cf0"}, {0.67, "a8a8b0f8"}, {0.83, "94949c"}, {1, "d0d0d4"}}); }},
    BuiltIn{{"fog", "A thin, pale blue-grey veil"}, [](int) {
      return stops({{0, "8ca0b800"}, {0.4, "94a8c068"}, {1, "b4c4d6e0"}}); }},
    BuiltIn{{"lava", "Black crust, red cracks and molten yellow"}, [](int) {
      return stops({{0, "140808"}, {0.3, "30100c"}, {0.45, "8c1408"}, {0.58, "e83c04"}, {0.75, "ff9410"}, {0.9, "ffd840"}, {1, "fff8b0"}}); }},
    BuiltIn{{"plasma", "Electric bands of blue, magenta and cyan"}, [](int) {
      return stops({{0, "100838"}, {0.14, "3018b0"}, {0.28, "e030d0"}, {0.36, "ffc8f0"}, {0.46, "6020d8"}, {0.58, "1060f0"}, {0.7, "30f0f0"}, {0.78, "e8ffff"}, {0.9, "8040f8"}, {1, "ff40c0"}}); }},
    BuiltIn{{"retro", "Red = heat and green = heat / 2, with a bright jump at paint.threshold"}, retro},
    BuiltIn{{"applet", "128 colours: black to red, to yellow, to white"}, applet},
    BuiltIn{{"gray", "Black to white: the field as it is"}, [](int) { return stops({{0, "000"}, {1, "fff"}}); }},
};
// clang-format on

}  // namespace

std::span<const PaletteInfo> palettes() {
  static constexpr auto infos = [] {
    std::array<PaletteInfo, built_ins.size()> list{};
    for (std::size_t i = 0; i < list.size(); ++i) list[i] = built_ins[i].info;
    return list;
  }();
  return infos;
}

std::optional<Palette> built_in_palette(std::string_view name, int threshold) {
  for (const BuiltIn& built_in : built_ins) {
    if (built_in.info.name == name) return built_in.make(threshold);
  }
  return std::nullopt;
}

}  // namespace brazier
