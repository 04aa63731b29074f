#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

#include "studio/files.h"
#include "studio/protocol.h"
#include "studio/saving.h"

namespace brazier::app {

/// The recipe or zip that the studio was started on. Any thread may call save().
class OpenedFile {
 public:
  /// Throws Error unless it is a recipe, though it may have mistakes.
  explicit OpenedFile(const std::string& name);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // These four are from when it was opened.
  [[nodiscard]] const std::string& toml() const { return toml_; }
  /// Null unless it is a zip.
  [[nodiscard]] const studio::Bytes& zip() const { return zip_; }
  /// For the names in the recipe, as they are written there.
  [[nodiscard]] FileReader reader() const;
  /// Differs whenever the file does.
  [[nodiscard]] const std::string& stamp() const { return stamp_; }

  /// How the recipe would name the folder of a file on disk. Empty unless that is within its own.
  [[nodiscard]] std::string folder_for(const std::string& file) const;
  /// The page is given these of the recipe's files.
  void note_read(const studio::Files& files);

  /// Writes the request's text as it is, and what studio::plan_save() allows. It writes nothing if the file no longer
  /// has the request's stamp. Throws Error and IoError.
  studio::Saved save(const studio::Request& request, const studio::Files& files);

 private:
  [[nodiscard]] studio::Neighbours neighbours() const;

  std::filesystem::path path_;
  std::string stamp_;
  std::string toml_;
  studio::Bytes zip_;
  std::optional<studio::FileSet> in_zip_;
  std::mutex mutex_;
  studio::Files seen_;
};

}  // namespace brazier::app
