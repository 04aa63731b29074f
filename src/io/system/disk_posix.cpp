#include "io/system/disk.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace brazier {

std::optional<FileId> file_id(const std::filesystem::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileId{static_cast<std::uint64_t>(status.st_dev), static_cast<std::uint64_t>(status.st_ino)};
}

std::string entry_of(const std::filesystem::path& path) { return path.filename().string(); }

bool is_device_name(const std::filesystem::path& /*path*/) { return false; }

std::FILE* open_to_read(const std::filesystem::path& path) { return std::fopen(path.c_str(), "rb"); }
std::FILE* open_to_write(const std::filesystem::path& path) { return std::fopen(path.c_str(), "wb"); }
std::FILE* open_temporary() { return std::tmpfile(); }

bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

std::optional<std::string> obstacle_at(const std::filesystem::path& /*path*/) { return std::nullopt; }

void copy_access(const std::filesystem::path& from, const std::filesystem::path& to) {
  struct stat status {};
  if (stat(from.c_str(), &status) != 0) return;
  constexpr auto same_user = static_cast<uid_t>(-1);
  [[maybe_unused]] const bool is_owned =
      chown(to.c_str(), status.st_uid, status.st_gid) == 0 || chown(to.c_str(), same_user, status.st_gid) == 0;
  chmod(to.c_str(), status.st_mode & ~S_IFMT);
}

// With a hard link the name is never missing, but not every file system has them.
void back_up(const std::filesystem::path& path, const std::filesystem::path& backup, std::error_code& cause) {
  std::filesystem::create_hard_link(path, backup, cause);
  if (cause) std::filesystem::rename(path, backup, cause);
}

// Here they are removed like any other.
void ScratchFolder::remove_open_files() const {}

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) {
  std::string name = (parent / ".brazier-XXXXXX").string();
  const auto lock = ExitHook::delay();
  if (mkdtemp(name.data()) == nullptr) throw std::system_error{errno, std::generic_category()};
  path_ = name;
}

}  // namespace brazier
