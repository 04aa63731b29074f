#pragma once

// What standard C++ cannot ask of a file system.

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <tuple>

#include "io/system/exit_hook.h"

namespace brazier {

/// The same for every name of one file, through symbolic links and hard ones.
struct FileId {
  std::uint64_t device = 0;
  std::uint64_t number = 0;
  std::string entry{};  ///< for a file that is yet to be made: its name in the folder that the numbers identify

  friend bool operator<(const FileId& a, const FileId& b) {
    return std::tie(a.device, a.number, a.entry) < std::tie(b.device, b.number, b.entry);
  }
};

/// Nothing if there is no such file.
std::optional<FileId> file_id(const std::filesystem::path& path);

/// For FileId::entry: the same for names that the system takes for one.
std::string entry_of(const std::filesystem::path& path);

/// For Windows' NUL, CON and named pipes, which are known by their names and are in no folder.
bool is_device_name(const std::filesystem::path& path);

/// In binary. They return null on failure, with the cause in errno.
std::FILE* open_to_read(const std::filesystem::path& path);
std::FILE* open_to_write(const std::filesystem::path& path);
/// For both, and gone when it is closed.
std::FILE* open_temporary();

bool may_write(const std::filesystem::path& path);
/// Why no file can be put there, for reasons that only Windows has: it forbids the name, or the old file is open.
std::optional<std::string> obstacle_at(const std::filesystem::path& path);

/// Gives `to` the mode of `from`, and as much of its ownership as we are allowed to.
void copy_access(const std::filesystem::path& from, const std::filesystem::path& to);

/// Gives a file that is about to be replaced a second name. It may lose its first.
void back_up(const std::filesystem::path& path, const std::filesystem::path& backup, std::error_code& cause);

/// A new hidden folder, which is removed with all that it holds. Only its owner can enter it, except on Windows, where
/// a file keeps the access of the folder that it was made in.
class ScratchFolder {
 public:
  /// Throws std::system_error.
  explicit ScratchFolder(const std::filesystem::path& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  void remove_open_files() const;
  void remove() const;

  std::filesystem::path path_;
  ExitHook hook_{[this] {
    remove_open_files();
    remove();
  }};
};

}  // namespace brazier
