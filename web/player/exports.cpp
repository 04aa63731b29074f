// The public API as plain functions for src/core.js. Each answers in JSON, with {"value": ...} or {"error": ...}, which
// lasts until the next call. Objects and arrays stay in this module's memory and go by their addresses.

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <type_traits>

#include "brazier/catalog.h"
#include "brazier/fire.h"

#define EXPORT extern "C" [[gnu::used]] const char*

using namespace brazier;

namespace {

std::string json_text(std::string_view text) {
  std::string json = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < ' ' || letter == '"' || letter == '\\') {
      json += fmt::format("\\u{:04x}", code);
    } else {
      json += letter;
    }
  }
  return json + '"';
}

std::string address(const void* object) { return fmt::to_string(reinterpret_cast<std::uintptr_t>(object)); }

std::string list(const auto& items, const auto& json_of) {
  std::string json;
  for (const auto& item : items) json += (json.empty() ? "" : ",") + json_of(item);
  return '[' + json + ']';
}

std::string json_of(Field field) {
  return fmt::format("[{},{},{}]", field.columns, field.rows, address(field.heat.data()));
}

std::string json_of(Size size) { return fmt::format(R"({{"width":{},"height":{}}})", size.width, size.height); }

std::string json_of(Color color) {
  return fmt::format("\"#{:02x}{:02x}{:02x}{:02x}\"", color.r, color.g, color.b, color.a);
}

/// `work` returns JSON, or nothing.
const char* answer(const auto& work) {
  static std::string json;
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      return "{}";
    } else {
      json = R"({"value":)" + work() + '}';
    }
  } catch (const Error& error) {
    json = fmt::format(R"({{"error":[{},{},{}]}})", json_text(error.what()), json_text(error.key()), error.line());
  } catch (const std::bad_alloc&) {
    return R"({"error":["out of memory; a smaller size or a larger cell needs less","",0]})";
  }
  return json.c_str();
}

/// What JavaScript calls a Fire: one with the buffers that it reuses.
struct Burning {
  Fire fire;
  Fuel fuel{};
  std::vector<std::uint8_t> rgba{};
  Shapes shapes{};
};

using Bytes = const std::uint8_t*;
using Letters = const char*;
using Count = std::size_t;

}  // namespace

EXPORT catalog_version() {
  return answer([] { return json_text(version()); });
}

EXPORT catalog_presets() {
  return answer([] {
    return list(presets(), [](const Preset& preset) {
      return fmt::format(R"({{"name":{},"description":{},"toml":{}}})", json_text(preset.name),
                         json_text(preset.description), json_text(preset.toml));
    });
  });
}

EXPORT catalog_palettes() {
  return answer([] {
    return list(palettes(), [](const PaletteInfo& palette) {
      return fmt::format(R"({{"name":{},"description":{}}})", json_text(palette.name), json_text(palette.description));
    });
  });
}

EXPORT catalog_keys() {
  return answer([] {
    return list(keys(), [](const Key& key) {
      return fmt::format(R"({{"name":{},"defaultValue":{},"accepts":{},"unit":{},"help":{}}})", json_text(key.name),
                         key.default_value, json_text(key.accepts), json_text(key.unit), json_text(key.help));
    });
  });
}

EXPORT recipe_new() {
  return answer([] { return address(new Recipe); });
}

EXPORT recipe_delete(Recipe* recipe) {
  return answer([&] { delete recipe; });
}

EXPORT recipe_copy(Recipe* recipe, const Recipe* other) {
  return answer([&] { *recipe = *other; });
}

EXPORT recipe_preset(Recipe* recipe, Letters name, Count name_size) {
  return answer([&] { *recipe = Recipe::preset({name, name_size}); });
}

EXPORT recipe_parse(Recipe* recipe, Letters toml, Count toml_size, Letters source, Count source_size) {
  return answer([&] { *recipe = Recipe::parse({toml, toml_size}, {source, source_size}); });
}

EXPORT recipe_set(Recipe* recipe, Letters key, Count key_size, Letters value, Count value_size) {
  return answer([&] { recipe->set({key, key_size}, {value, value_size}); });
}

EXPORT recipe_set_text(Recipe* recipe, Letters key, Count key_size, Letters text, Count text_size) {
  return answer([&] { recipe->set_text({key, key_size}, {text, text_size}); });
}

EXPORT recipe_reset(Recipe* recipe, Letters key, Count key_size) {
  return answer([&] { recipe->reset({key, key_size}); });
}

EXPORT recipe_get(const Recipe* recipe, Letters key, Count key_size) {
  return answer([&] { return recipe->get({key, key_size}); });
}

EXPORT recipe_to_toml(const Recipe* recipe) {
  return answer([&] { return json_text(recipe->to_toml()); });
}

EXPORT recipe_size(const Recipe* recipe) {
  return answer([&] { return json_of(recipe->size()); });
}

EXPORT recipe_frame_rate(const Recipe* recipe) {
  return answer([&] { return fmt::to_string(recipe->frame_rate().per_second()); });
}

EXPORT recipe_frame_count(const Recipe* recipe) {
  return answer([&] { return fmt::to_string(recipe->frame_count()); });
}

EXPORT fire_new(const Recipe* recipe, int width, int height, Bytes mask, Count mask_size, Bytes colors,
                Count colors_size) {
  return answer([&] {
    const Fuel fuel{width, height, {mask, mask + mask_size}, {colors, colors + colors_size}};
    return address(new Burning{Fire{*recipe, fuel}});
  });
}

EXPORT fire_delete(Burning* burning) {
  return answer([&] { delete burning; });
}

EXPORT fire_seek(Burning* burning, int frame) {
  return answer([&] { burning->fire.seek(frame); });
}

EXPORT fire_advance(Burning* burning, double seconds) {
  return answer([&] { burning->fire.advance(seconds); });
}

EXPORT fire_set_fuel(Burning* burning, int width, int height, Bytes mask, Count mask_size, Bytes colors,
                     Count colors_size) {
  return answer([&] {
    Fuel& fuel = burning->fuel;
    fuel.width = width;
    fuel.height = height;
    fuel.mask.assign(mask, mask + mask_size);
    fuel.colors.assign(colors, colors + colors_size);
    burning->fire.set_fuel(fuel);
  });
}

EXPORT fire_set_strength(Burning* burning, double strength) {
  return answer([&] { burning->fire.set_strength(strength); });
}

EXPORT fire_set_wind(Burning* burning, double wind) {
  return answer([&] { burning->fire.set_wind(wind); });
}

EXPORT fire_paint(Burning* burning, Count bytes) {
  return answer([&] {
    burning->rgba.resize(bytes);
    burning->fire.paint(burning->rgba);
    return address(burning->rgba.data());
  });
}

EXPORT fire_trace(Burning* burning) {
  return answer([&] {
    burning->fire.trace(burning->shapes);
    return list(burning->shapes.bands, [](const Band& band) {
      return fmt::format("[{},{},[{}]]", json_of(band.color), address(band.segments.data()),
                         fmt::join(band.ring_ends, ","));
    });
  });
}

EXPORT fire_field(Burning* burning) {
  return answer([&] { return json_of(burning->fire.field()); });
}

EXPORT fire_fuel(Burning* burning) {
  return answer([&] { return json_of(burning->fire.fuel()); });
}

EXPORT fire_size(const Burning* burning) {
  return answer([&] { return json_of(burning->fire.size()); });
}

EXPORT fire_warnings(const Burning* burning) {
  return answer([&] { return list(burning->fire.warnings(), json_text); });
}
