#include "app/recipe_sources.h"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "brazier/catalog.h"
#include "brazier/error.h"
#include "io/path.h"
#include "io/read/byte_reader.h"
#include "studio/zip.h"

namespace brazier::app {

bool is_zip(const std::string& name) {
  if (studio::has_ending(name, ".zip")) return true;
  // A pipe cannot be looked into, and a preset's name is not a file's.
  std::error_code ignored;
  if (name.find_first_of("./") == std::string::npos || !std::filesystem::is_regular_file(path_of(name), ignored))
    return false;
  std::string magic(4, '\0');
  std::ifstream{path_of(name), std::ios::binary}.read(magic.data(), std::ssize(magic));
  return studio::looks_like_zip(magic);
}

RecipeSources::RecipeSources(std::span<const std::string> names) {
  std::vector<Recipe> recipes;
  recipes.reserve(names.size());
  for (const std::string& name : names) recipes.push_back(load(name));
  recipe_ = recipes.size() == 1 ? recipes.front() : Recipe::stack(recipes);
  if (recipes.size() > 1) toml_.clear();
}

Recipe RecipeSources::load(const std::string& name) {
  const bool is_zipped = is_zip(name);
  bool is_preset = true;
  Recipe recipe = load_recipe(is_zipped ? open_zip(name) : name, [&](const std::string& path, std::size_t max_bytes) {
    is_preset = false;
    return toml_ = reader()(path, max_bytes);
  });
  if (is_preset) {
    toml_ = find_preset(name).toml;
  } else {
    files_.push_back(name);
  }
  return recipe;
}

std::string RecipeSources::open_zip(const std::string& name) {
  const studio::Archive archive{read_file(name, studio::max_zip_bytes), name};
  zips_->emplace(name + '/', archive.files);
  return name + '/' + studio::base_name(archive.recipe);
}

FileReader RecipeSources::reader() const {
  if (zips_->empty()) return read_file;
  return [zips = zips_](const std::string& path, std::size_t max_bytes) {
    for (const auto& [folder, zip] : *zips) {
      if (!path.starts_with(folder)) continue;
      const studio::Bytes file = zip.find(path.substr(folder.size()));
      if (!file) throw Error{fmt::format("cannot read {}: the zip has no such file", path)};
      if (file->size() > max_bytes) throw too_large(path, max_bytes);
      return *file;
    }
    return read_file(path, max_bytes);
  };
}

}  // namespace brazier::app
