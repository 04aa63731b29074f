#include "brazier/load.h"

#include <filesystem>

#include "brazier/catalog.h"
#include "core/paint/palette.h"
#include "core/recipe/entries.h"
#include "core/recipe/toml_reader.h"
#include "core/recipe/words.h"

namespace brazier {
namespace {

namespace fs = std::filesystem;

bool is_preset(const std::string& name) {
  return std::any_of(presets().begin(), presets().end(), [&](auto& preset) { return preset.name == lower_case(name); });
}

}  // namespace

Recipe load_recipe(const std::string& preset_or_file) {
  std::error_code ignored;
  const bool looks_like_file =
      preset_or_file.find_first_of("./\\") != std::string::npos || fs::is_regular_file(preset_or_file, ignored);
  if (is_preset(preset_or_file) || !looks_like_file) return Recipe::preset(preset_or_file);
  return Recipe::parse(read_file(preset_or_file, max_recipe_bytes), preset_or_file);
}

Scene load_scene(const Recipe& recipe, const FileReader& /*read*/) { return {recipe, {}, {}}; }

}  // namespace brazier
