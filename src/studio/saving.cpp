#include "studio/saving.h"

#include <algorithm>
#include <set>

#include "io/numbering.h"
#include "io/read/lines.h"
#include "io/read/scene_loader.h"
#include "studio/jobs.h"
#include "studio/reading.h"
#include "studio/zip.h"

namespace brazier::studio {
namespace {

bool has_same(const Files& files, const std::string& path, const Bytes& bytes) {
  const auto file = files.find(path);
  return file != files.end() && bytes && *file->second == *bytes;
}

/// Other folders than the recipe's own and those in it are neither written in nor looked into. Nor is what is hidden.
bool is_within_reach(const std::string& path) {
  constexpr std::string_view barred{"<>:\"|?*\0", 8};  // on some system
  return !path.starts_with('/') && !path.starts_with('.') && path.find("/.") == std::string::npos &&
         path.find_first_of(barred) == std::string::npos && !base_name(path).empty();
}

/// Whether a picture would be read from this file: as itself, a numbered frame, or the atlas beside a sheet.
bool is_part_of(const std::string& picture, const std::string& path) {
  if (path == picture) return true;
  if (const std::optional<Numbering> frames = Numbering::in(picture)) {
    const std::size_t around = frames->before.size() + frames->after.size();
    return path.size() > around && path.starts_with(frames->before) && path.ends_with(frames->after) &&
           path.find_first_not_of("0123456789", frames->before.size()) >= path.size() - frames->after.size();
  }
  return has_ending(picture, ".sheet.png") && path == picture.substr(0, picture.size() - 3) + "json";
}

Files parts_of(const std::string& picture, Files files) {
  std::erase_if(files, [&](const auto& file) { return !is_part_of(picture, file.first); });
  return files;
}

/// Whether a picture that the user has changed would also be read from files that are not its own.
bool would_be_mixed(const std::string& picture, const Files& files, const Files& seen, const Neighbours& neighbours) {
  const Files parts = parts_of(picture, files);
  const bool is_as_seen = parts.size() == parts_of(picture, seen).size() &&
                          std::all_of(parts.begin(), parts.end(),
                                      [&](const auto& part) { return has_same(seen, part.first, part.second); });
  if (parts.empty() || is_as_seen) return false;
  if (!is_within_reach(picture)) return true;
  const std::vector<std::string> names = neighbours.list(folder_of(picture));
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    const std::string path = folder_of(picture) + name;
    return is_part_of(picture, path) && !parts.contains(path);
  });
}

Neighbours neighbours_in(const Files& files) {
  const auto read = [&files](const std::string& path) { return files.contains(path) ? files.at(path) : nullptr; };
  const auto list = [&files](const std::string& folder) {
    std::vector<std::string> names;
    for (const auto& [path, bytes] : files) {
      if (folder_of(path) == folder) names.push_back(base_name(path));
    }
    return names;
  };
  return {read, list};
}

}  // namespace

SavePlan plan_save(const Request& request, const Files& files, const Files& seen, const Neighbours& neighbours) {
  std::map<std::string, std::set<std::string>> listings;
  const auto exists = [&](const std::string& path) {
    const auto [listing, is_new] = listings.try_emplace(folder_of(path));
    if (is_new) {
      for (std::string& name : neighbours.list(listing->first)) listing->second.insert(std::move(name));
    }
    return listing->second.contains(base_name(path));
  };

  SavePlan plan;
  for (const auto& [path, bytes] : files) {
    const Bytes there = is_within_reach(path) ? neighbours.read(path) : nullptr;
    if (there && *there == *bytes) continue;
    // Another file with the same name replaces nothing. But strokes of the pen do change the drawing that was read.
    const bool is_redrawn = request.drawings.contains(path) && has_same(seen, path, there);
    if (has_same(seen, path, bytes)) {
      if (there) plan.newer.push_back(path);
    } else if (is_redrawn || (is_within_reach(path) && !there && !exists(path))) {
      plan.to_write[path] = bytes;
    } else {
      plan.taken.push_back(path);
    }
  }
  for (const auto& [key, name] : named_files(Reading{request.toml}.recipe)) {
    if (would_be_mixed(plain_path(name), files, seen, neighbours)) plan.taken.push_back(plain_path(name));
  }
  return plan;
}

std::string text_to_save(const Request& request, const std::string& old_text) {
  const std::string mark = old_text.substr(0, old_text.size() - without_bom(old_text).size());
  return request.toml.starts_with(mark) ? request.toml : mark + request.toml;
}

SavedZip save_into_zip(const Request& request, const Files& files, const Files& seen, const std::string& zip) {
  std::string recipe = checked_name(request.name) + ".toml";
  Files there{{recipe, shared("")}};
  if (!zip.empty()) {
    Archive archive{zip, "the zip"};
    recipe = archive.recipe;
    there = std::move(archive.files);
  }
  SavedZip saved{plan_save(request, files, seen, neighbours_in(there)), {}};
  if (!saved.plan.taken.empty()) return saved;
  Files changed{{recipe, shared(text_to_save(request, *there.at(base_name(recipe))))}};
  for (const auto& [path, bytes] : saved.plan.to_write) changed[folder_of(recipe) + path] = bytes;
  saved.bytes = zip_with(zip, changed);
  return saved;
}

void send_packed(const Job& job) {
  const Bytes zip = job.request.archive.empty() ? shared("") : job.uploads.with_id(job.request.archive);
  const Files seen = zip->empty() ? Files{} : Archive{*zip, "the zip"}.files;
  const SavedZip saved = save_into_zip(job.request, job.files.all(), seen, *zip);
  if (!saved.bytes.empty()) job.channel.file(job.request.name + ".zip", saved.bytes);
  job.channel.saved({{}, saved.plan.taken, {}});
}

void send_unpacked(const Job& job) {
  for (const auto& [path, bytes] : read_zip(*job.uploads.with_id(job.request.archive))) job.channel.file(path, *bytes);
}

}  // namespace brazier::studio
