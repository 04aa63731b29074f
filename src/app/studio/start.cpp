#include "app/studio/start.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "app/recipe_sources.h"
#include "brazier/catalog.h"
#include "core/keys/entries.h"
#include "core/keys/words.h"
#include "io/media/system_media.h"
#include "io/path.h"
#include "io/read/clip_media.h"
#include "io/read/scene_loader.h"
#include "studio/reading.h"

namespace brazier::app {
namespace {

using studio::base_name;
using studio::Files;
using studio::folder_of;
using studio::plain_path;

/// Adds all that is read for the file that a key names, by their paths from its folder: a picture may be many frames,
/// or an atlas and its sheet. Throws Error if the file is of no use, but only after adding it.
void gather(const Key& key, const std::string& path, const FileReader& read, Files& files) {
  const std::string folder = folder_of(plain_path(path));
  const FileReader noting = [&](const std::string& name, std::size_t max_bytes) {
    const studio::Bytes bytes = studio::shared(read(name, std::min(max_bytes, studio::max_file_bytes)));
    const std::string plain = plain_path(name);
    files[plain.starts_with(folder) ? plain.substr(folder.size()) : base_name(plain)] = bytes;
    return *bytes;
  };
  if (key.type != Key::Type::file) return static_cast<void>(noting(path, studio::max_file_bytes));
  Recipe trial = Recipe::parse("size = [64, 64]\nduration = 0.1");
  trial.set_text(key.name, path);
  static_cast<void>(load_scene(trial, noting));
}

/// Returns false, and adds none, if any would replace a file that differs.
bool add_in_folder(Files& all, const std::string& folder, const Files& files) {
  const auto fits = [&](const auto& file) {
    const auto other = all.find(plain_path(folder + file.first));
    return other == all.end() || *other->second == *file.second;
  };
  if (!std::all_of(files.begin(), files.end(), fits)) return false;
  for (const auto& [name, bytes] : files) all[plain_path(folder + name)] = bytes;
  return true;
}

/// Takes in a file that the opened recipe does not name itself, and returns what it is to call it.
std::string adopted(const Key& key, const std::string& path, const FileReader& read, Start& start) {
  Files files;
  gather(key, path, read, files);
  std::string name = base_name(path);
  // Without a dot it would be taken for the name of a palette or of a font's family.
  if (name.find('.') == std::string::npos) {
    files = {{name + ".data", files.begin()->second}};
    name += ".data";
  }
  std::string folder = start.opened ? start.opened->folder_for(path) : "";
  for (int number = 2; !add_in_folder(start.files, folder, files); ++number) folder = fmt::format("files-{}/", number);
  return folder + name;
}

/// One that cannot be used is left for the page to tell of, when it gets to it.
void read_own_file(const Key& key, const std::string& path, Start& start, bool is_expected) {
  Files files;
  try {
    gather(key, path, start.opened->reader(), files);
  } catch (const Error& error) {
    if (files.empty() && is_expected) start.warnings.emplace_back(error.what());
  }
  add_in_folder(start.files, folder_of(path), files);
}

void start_on_file(const RecipeOptions& given, Start& start) {
  OpenedFile& opened = *start.opened;
  const studio::Reading reading{opened.toml()};
  const auto own = named_files(reading.recipe);
  for (const auto& [key, path] : own) read_own_file(find_key(key), path, start, true);
  for (const std::string& text : reading.strays) read_own_file(find_key("fuel.image"), text, start, false);
  opened.note_read(start.files);

  // The recipe's names hold from its folder, and typed ones from here. A mark that no typed name has tells them apart.
  const std::string mark{"\n"};
  Recipe recipe = reading.recipe;
  for (const auto& [key, path] : own) Entries::rewrite(recipe, key, mark + path);
  recipe = given.applied_to(recipe);
  for (const auto& [key, path] : named_files(recipe)) {
    Entries::rewrite(
        recipe, key,
        path.starts_with(mark) ? path.substr(mark.size()) : adopted(find_key(key), path, read_file, start));
  }
  start.beginning.toml = opened.toml();
  start.beginning.changes = studio::changes_between(reading.recipe, recipe);
}

/// On a preset, a stack or a pipe.
void start_on_others(const RecipeOptions& given, Start& start) {
  const RecipeSources sources{given.names};
  Recipe recipe = given.applied_to(sources.recipe());
  // A preset follows its backdrop, its sound and a picture that moves. Once it is a text on the page, it would stand.
  recipe = following(recipe, clip_media_of(recipe, source_of(sources.reader()), system_media()));
  if (!named_files(recipe).empty()) {
    const std::string seconds = load_scene(recipe, sources.reader()).recipe.get("duration");
    if (seconds != recipe.get("duration")) recipe.set("duration", seconds);
  }
  for (const auto& [key, path] : named_files(recipe))
    Entries::rewrite(recipe, key, adopted(find_key(key), path, sources.reader(), start));
  studio::Beginning& beginning = start.beginning;
  if (given.names.size() == 1 && sources.files().empty())
    beginning.name = beginning.preset = find_preset(given.names.front()).name;
  beginning.toml = given.names.size() == 1 ? sources.toml() : recipe.to_toml();
  beginning.changes = studio::changes_between(Recipe::parse(beginning.toml), recipe);
}

bool names_file(const std::string& name) {
  const auto is_called_so = [&](const Preset& preset) { return preset.name == lower_case(name); };
  std::error_code ignored;
  return std::none_of(presets().begin(), presets().end(), is_called_so) &&
         std::filesystem::is_regular_file(path_of(name), ignored);
}

}  // namespace

Start start_from(const StudioOptions& options) {
  const RecipeOptions& given = options.recipe;
  Start start;
  start.is_plain = !options.names_recipe && given.short_forms.empty() && given.assignments.empty();
  start.beginning.name = name_of(path_of(given.names.back()).stem());
  if (given.names.size() == 1 && names_file(given.names.front())) {
    start.opened = std::make_unique<OpenedFile>(given.names.front());
    start_on_file(given, start);
  } else {
    start_on_others(given, start);
  }
  return start;
}

}  // namespace brazier::app
