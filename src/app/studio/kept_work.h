#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "studio/uploads.h"

namespace brazier::app {

/// Where this user's programs keep what should outlive a run, with a folder of our own in it. Empty if the
/// user has no home.
std::filesystem::path state_folder();

/// What each tab was working on, kept on disk for later runs. A work is the page's own text, whose first line is a
/// summary in JSON that lists its files. Ids are hexadecimal. Any thread may call, and other studios may share the
/// folder.
class KeptWork {
 public:
  /// Forgets the files that no work needs.
  explicit KeptWork(std::filesystem::path folder);

  /// Throws MissingUpload, and IoError.
  void keep(const std::string& id, const std::string& work, const studio::Uploads& uploads) const;
  void forget(const std::string& id) const;

  /// The newest first.
  [[nodiscard]] std::vector<std::string> summaries() const;
  [[nodiscard]] std::optional<std::string> work(const std::string& id) const;
  [[nodiscard]] std::optional<std::string> file(const std::string& id) const;

  /// A browser keeps its storage by port, and with it what was edited after the last run had stopped. 0 if unknown.
  [[nodiscard]] int last_port() const;
  void note_port(int port) const;

 private:
  [[nodiscard]] std::filesystem::path path_of(const char* part, const std::string& id = {}) const;
  void make_folders() const;
  void forget_unused_files() const;

  std::filesystem::path folder_;
};

}  // namespace brazier::app
