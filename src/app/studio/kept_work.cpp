#include "app/studio/kept_work.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "app/studio/disk_files.h"
#include "brazier/export.h"
#include "io/path.h"

namespace brazier::app {
namespace {

namespace fs = std::filesystem;

bool is_id(const std::string& name) {
  return !name.empty() && name.size() <= 64 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

/// The ids of the files that a kept work needs. None if its summary is damaged.
std::vector<std::string> files_of_summary(const std::string& summary) try {
  return nlohmann::json::parse(summary).at("files").get<std::vector<std::string>>();
} catch (const nlohmann::json::exception&) {
  return {};
}

std::vector<fs::path> newest_first(const fs::path& folder) {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  for (const fs::path& path : fs::directory_iterator{folder, ignored}) {
    if (is_id(name_of(path.filename()))) dated.emplace_back(fs::last_write_time(path, ignored), path);
  }
  std::sort(dated.rbegin(), dated.rend());
  std::vector<fs::path> paths;
  paths.reserve(dated.size());
  for (auto& [time, path] : dated) paths.push_back(std::move(path));
  return paths;
}

}  // namespace

fs::path state_folder() {
#if defined(_WIN32)
  const auto [variable, below] = std::pair{"LOCALAPPDATA", ""};
#elif defined(__APPLE__)
  const auto [variable, below] = std::pair{"HOME", "Library/Application Support"};
#else
  const auto [variable, below] = std::pair{"HOME", ".local/state"};
#endif
  const auto value_of = [](const char* name) {
    return fs::path{std::getenv(name) != nullptr ? std::getenv(name) : ""};
  };
  const fs::path chosen = value_of("XDG_STATE_HOME");
  const fs::path folder = (chosen.is_absolute() ? chosen : value_of(variable) / below) / "brazier";
  return folder.is_absolute() ? folder : "";
}

KeptWork::KeptWork(fs::path folder) : folder_{std::move(folder)} { forget_unused_files(); }

void KeptWork::keep(const std::string& id, const std::string& work, const studio::Uploads& uploads) const {
  make_folders();
  // The files go first, so that no work on disk lacks one.
  std::vector<std::string> missing;
  for (const std::string& file_id : files_of_summary(work.substr(0, work.find('\n')))) {
    if (!is_id(file_id)) throw Error{"a file's id must be hexadecimal"};
    if (fs::exists(path_of("files", file_id))) continue;
    if (const studio::Bytes bytes = uploads.find(file_id)) {
      replace_file(path_of("files", file_id), *bytes);
    } else {
      missing.push_back(file_id);
    }
  }
  if (!missing.empty()) throw studio::MissingUpload{std::move(missing)};
  replace_file(path_of("works", id), work);
}

void KeptWork::forget(const std::string& id) const {
  std::error_code ignored;
  fs::remove(path_of("works", id), ignored);
}

std::vector<std::string> KeptWork::summaries() const {
  std::vector<std::string> lines;
  for (const fs::path& path : newest_first(path_of("works"))) {
    std::ifstream work{path, std::ios::binary};
    std::getline(work, lines.emplace_back());
  }
  return lines;
}

std::optional<std::string> KeptWork::work(const std::string& id) const { return contents_of(path_of("works", id)); }

std::optional<std::string> KeptWork::file(const std::string& id) const { return contents_of(path_of("files", id)); }

int KeptWork::last_port() const {
  constexpr int highest = 65535;
  int port = 0;
  std::ifstream{path_of("port")} >> port;
  return port > 0 && port <= highest ? port : 0;
}

void KeptWork::note_port(int port) const try {
  make_folders();
  replace_file(path_of("port"), std::to_string(port));
} catch (const std::runtime_error&) {
  return;  // the page will say that its work cannot be kept
}

fs::path KeptWork::path_of(const char* part, const std::string& id) const {
  if (folder_.empty()) return {};
  return id.empty() ? folder_ / part : folder_ / part / id;
}

void KeptWork::make_folders() const {
  if (folder_.empty()) throw IoError{"there is no home folder to keep it in; set HOME or XDG_STATE_HOME"};
  std::error_code error;
  if (fs::create_directories(folder_, error)) fs::permissions(folder_, fs::perms::owner_all, error);
  for (const char* part : {"works", "files"}) fs::create_directory(folder_ / part, error);
  if (error) throw IoError{fmt::format("cannot write in {}: {}", name_of(folder_), error.message())};
}

void KeptWork::forget_unused_files() const {
  std::error_code ignored;
  std::set<std::string> needed;
  for (const std::string& summary : summaries()) {
    for (std::string& id : files_of_summary(summary)) needed.insert(std::move(id));
  }
  // A new file may be for a work that another studio is about to write.
  const auto an_hour_ago = fs::file_time_type::clock::now() - std::chrono::hours{1};
  for (const fs::path& path : newest_first(path_of("files"))) {
    if (!needed.contains(name_of(path.filename())) && fs::last_write_time(path, ignored) < an_hour_ago)
      fs::remove(path, ignored);
  }
}

}  // namespace brazier::app
