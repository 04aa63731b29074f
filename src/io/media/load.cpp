// brazier/load.h: the readers, with the disk and the system's media.

#include "brazier/load.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <utility>

#include "brazier/catalog.h"
#include "brazier/error.h"
#include "core/keys/entries.h"
#include "core/keys/toml_reader.h"
#include "core/keys/words.h"
#include "io/media/system_media.h"
#include "io/path.h"
#include "io/read/scene_loader.h"

namespace brazier {
namespace {

namespace fs = std::filesystem;

bool is_preset(const std::string& name) {
  return std::any_of(presets().begin(), presets().end(), [&](auto& preset) { return preset.name == lower_case(name); });
}

void look_for_files_in(fs::path folder, Recipe& recipe) {
  if (folder.has_filename()) folder += u8"/";  // Windows would join with a backslash, and the folder may be a zip
  for (const auto& [path, name] : named_files(recipe)) Entries::rewrite(recipe, path, name_of(folder / path_of(name)));
}

std::vector<std::string> list_disk_folder(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator{path_of(folder.empty() ? "." : folder), ignored})
    names.push_back(name_of(entry.path().filename()));
  return names;
}

auto size_and_time_of(const std::string& name) {
  std::error_code ignored;
  return std::pair{fs::file_size(path_of(name), ignored), fs::last_write_time(path_of(name), ignored)};
}

/// A pipe can be read only once, so it is not stored.
std::optional<StoredFile> find_on_disk(const std::string& name) {
  std::error_code ignored;
  if (!fs::is_regular_file(path_of(name), ignored)) return std::nullopt;
  std::string head(StoredFile::head_bytes, '\0');
  head.resize(std::ifstream{path_of(name), std::ios::binary}.read(head.data(), std::ssize(head)).gcount());
  return StoredFile{std::move(head),
                    [name, as_found = size_and_time_of(name)](std::size_t max_bytes) {
                      std::string bytes = read_file(name, max_bytes);
                      if (size_and_time_of(name) == as_found) return bytes;
                      throw Error{fmt::format("{} has changed since it was loaded", name)};
                    },
                    size_and_time_of(name).first};
}

}  // namespace

FileSource source_of(const FileReader& read) {
  return read.reads_disk() ? FileSource{read, list_disk_folder, find_on_disk} : FileSource{read};
}

Recipe load_recipe(const std::string& preset_or_file) { return load_recipe(preset_or_file, read_file); }

Recipe load_recipe(const std::string& preset_or_file, const FileReader& read) {
  const fs::path path = path_of(preset_or_file);
  std::error_code ignored;
  const bool is_file = fs::is_regular_file(path, ignored);
  const bool looks_like_file = is_file || preset_or_file.find_first_of("./\\") != std::string::npos;
  if (is_preset(preset_or_file) || !looks_like_file) return Recipe::preset(preset_or_file);
  Recipe recipe = Recipe::parse(read(preset_or_file, max_recipe_bytes), preset_or_file);
  // A pipe is in no folder of the user's.
  if (!fs::is_other(path, ignored)) look_for_files_in(path.parent_path(), recipe);
  return recipe;
}

Scene load_scene(const Recipe& recipe, const FileReader& read, const std::function<void()>& check_cancel,
                 const Fuel& own_fuel) {
  return load_scene(recipe, source_of(read), system_media(), check_cancel, own_fuel);
}

}  // namespace brazier
