#include "app/studio/opened_file.h"

#include <fmt/format.h>

#include <utility>

#include "app/recipe_sources.h"
#include "app/studio/disk_files.h"
#include "core/keys/toml_reader.h"
#include "io/path.h"
#include "studio/zip.h"

namespace brazier::app {
namespace {

namespace fs = std::filesystem;

std::string stamp_of(const std::string& bytes) {
  return fmt::format("{}-{:x}", bytes.size(), std::hash<std::string>{}(bytes));
}

/// The page would not give back the same bytes of any other text.
bool can_be_edited(const std::string& toml) {
  return toml.size() <= 2 * max_recipe_bytes && toml.find('\0') == std::string::npos && studio::is_utf8(toml);
}

}  // namespace

OpenedFile::OpenedFile(const std::string& name) : path_{fs::absolute(path_of(name)).lexically_normal()} {
  const bool is_zipped = is_zip(name);
  toml_ = read_file(name, is_zipped ? studio::max_zip_bytes : 2 * max_recipe_bytes);
  stamp_ = stamp_of(toml_);
  if (is_zipped) {
    zip_ = studio::shared(std::move(toml_));
    studio::Archive archive{*zip_, name};
    toml_ = *archive.files.at(studio::base_name(archive.recipe));
    in_zip_.emplace(archive.files);
    seen_ = std::move(archive.files);
  }
  // Save would write over it, so a file that is called something else must show that it is a recipe.
  if (!can_be_edited(toml_) || (!is_zipped && !studio::has_ending(name, ".toml")))
    static_cast<void>(Recipe::parse(toml_, name));
}

FileReader OpenedFile::reader() const {
  if (in_zip_) return in_zip_->source().read;
  return [this](const std::string& name, std::size_t max_bytes) {
    return read_file(name_of(path_.parent_path() / path_of(name)), max_bytes);
  };
}

std::string OpenedFile::folder_for(const std::string& file) const {
  const fs::path way = fs::absolute(path_of(file)).lexically_normal().lexically_relative(path_.parent_path());
  const std::string folder = studio::folder_of(studio::plain_path(name_of(way)));
  return zip_ || folder.starts_with('.') ? "" : folder;
}

void OpenedFile::note_read(const studio::Files& files) {
  // A zip's were all noted, under the paths that they really have in it.
  if (!zip_) seen_ = files;
}

studio::Saved OpenedFile::save(const studio::Request& request, const studio::Files& files) {
  const std::scoped_lock lock{mutex_};
  const std::optional<std::string> now = contents_of(path_);
  if (!now && fs::exists(path_)) throw IoError{"it can no longer be read"};
  if (now && stamp_of(*now) != request.stamp) return {stamp_of(*now), {}, {}, true};

  const auto [plan, bytes] = zip_ ? studio::save_into_zip(request, files, seen_, now.value_or(*zip_))
                                  : studio::SavedZip{studio::plan_save(request, files, seen_, neighbours()),
                                                     studio::text_to_save(request, now.value_or(""))};
  if (!plan.taken.empty()) return {request.stamp, plan.taken, {}};
  if (zip_) {
    // New files may have taken it past the limits of a zip.
    static_cast<void>(studio::Archive{bytes, "it would not open again"});
  } else {
    check_writable(path_);
    for (const auto& [name, contents] : plan.to_write) {
      const fs::path target = path_.parent_path() / path_of(name);
      fs::create_directories(target.parent_path());
      replace_file(target, *contents);
    }
  }
  if (bytes != now) replace_file(path_, bytes);
  for (const auto& [name, contents] : files) seen_[name] = contents;
  return {stamp_of(bytes), {}, plan.newer};
}

studio::Neighbours OpenedFile::neighbours() const {
  const auto read = [this](const std::string& name) {
    std::optional<std::string> bytes = contents_of(path_.parent_path() / path_of(name));
    return bytes ? studio::shared(std::move(*bytes)) : nullptr;
  };
  const auto list = [this](const std::string& folder) {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const fs::path& entry : fs::directory_iterator{path_.parent_path() / path_of(folder), ignored})
      names.push_back(name_of(entry.filename()));
    return names;
  };
  return {read, list};
}

}  // namespace brazier::app
