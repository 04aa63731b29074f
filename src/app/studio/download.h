#pragma once

#include <filesystem>
#include <string>

#include "app/studio/protocol.h"

namespace brazier::app::studio {

/// 128 random bits, in hexadecimal.
std::string random_word();

/// A new temporary folder that only this user can enter, where a download is put together. It goes with all that is
/// in it.
class Download {
 public:
  /// Throws Error unless `name` is a plain name for a file, which cannot lead out of the folder.
  explicit Download(std::string name);
  Download(const Download&) = delete;
  Download& operator=(const Download&) = delete;
  ~Download();

  [[nodiscard]] std::filesystem::path path(std::string_view ending) const;
  /// A message as the user should see it: about files, with no folder.
  [[nodiscard]] std::string without_folder(std::string message) const;

 private:
  std::string name_;
  std::filesystem::path folder_;
};

void send_file(const std::filesystem::path& path, const Channel& channel);

}  // namespace brazier::app::studio
