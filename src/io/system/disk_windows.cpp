#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <cerrno>
#include <random>
#include <system_error>
#include <vector>

#include "io/path.h"
#include "io/system/disk.h"

namespace brazier {
namespace {

/// With deleting shared, a quick exit can remove a file that is still open.
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::FILE* open_stream(const std::filesystem::path& path, DWORD access, DWORD creation, DWORD flags, const char* mode) {
  const HANDLE file = CreateFileW(path.c_str(), access, share_all, nullptr, creation, flags, nullptr);
  if (file != INVALID_HANDLE_VALUE) return _fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(file), _O_BINARY), mode);
  const std::error_condition cause = std::system_category().default_error_condition(static_cast<int>(GetLastError()));
  errno = cause.category() == std::generic_category() ? cause.value() : EIO;
  return nullptr;
}

std::optional<FileId> id_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &facts) == 0) return std::nullopt;
  return FileId{facts.dwVolumeSerialNumber, std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow};
}

std::filesystem::path unused_name() {
  std::random_device random;
  return path_of(fmt::format(".brazier-{:08x}{:08x}", random(), random()));
}

}  // namespace

std::optional<FileId> file_id(const std::filesystem::path& path) {
  if (path.native() == L"/dev/stdout") return id_of(GetStdHandle(STD_OUTPUT_HANDLE));
  constexpr DWORD folders_too = FILE_FLAG_BACKUP_SEMANTICS;
  const HANDLE file = CreateFileW(path.c_str(), 0, share_all, nullptr, OPEN_EXISTING, folders_too, nullptr);
  if (file == INVALID_HANDLE_VALUE) return std::nullopt;
  std::optional<FileId> id = id_of(file);
  CloseHandle(file);
  return id;
}

std::string entry_of(const std::filesystem::path& path) {
  std::wstring name = path.filename().native();
  CharUpperBuffW(name.data(), static_cast<DWORD>(name.size()));
  return name_of(name);
}

bool is_device_name(const std::filesystem::path& path) {
  std::array<wchar_t, MAX_PATH> whole{};
  GetFullPathNameW(path.c_str(), whole.size(), whole.data(), nullptr);
  return std::wstring_view{whole.data()}.starts_with(LR"(\\.\)");
}

std::FILE* open_to_read(const std::filesystem::path& path) {
  return open_stream(path, GENERIC_READ, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, "rb");
}

std::FILE* open_to_write(const std::filesystem::path& path) {
  return open_stream(path, GENERIC_WRITE, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, "wb");
}

// The C library's tmpfile() writes to the drive's root, where few users may.
std::FILE* open_temporary() {
  return open_stream(std::filesystem::temp_directory_path() / unused_name(), GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                     FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, "w+b");
}

bool may_write(const std::filesystem::path& path) {
  constexpr int write_access = 2;
  return _waccess(path.c_str(), write_access) == 0;
}

std::optional<std::string> obstacle_at(const std::filesystem::path& path) {
  // After a colon, Windows would take the rest for a hidden stream of another file.
  const std::string name = name_of(path.filename());
  if (const std::size_t at = name.find_first_of(R"(<>:"|?*)"); at != std::string::npos)
    return fmt::format("Windows allows no {} in a file's name", name[at]);

  // A virus scanner or Explorer's preview has a file open only for a moment.
  constexpr DWORD share_nothing = 0;
  for (int tries = 0; tries < 20; ++tries) {
    const HANDLE file = CreateFileW(path.c_str(), DELETE, share_nothing, nullptr, OPEN_EXISTING, 0, nullptr);
    if (file != INVALID_HANDLE_VALUE) CloseHandle(file);
    if (file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_SHARING_VIOLATION) return std::nullopt;
    Sleep(50);
  }
  return "another program has it open; close it there, or give another name";
}

void copy_access(const std::filesystem::path& from, const std::filesystem::path& to) {
  DWORD size = 0;
  GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<std::byte> access(size);
  if (size > 0 && GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, access.data(), size, &size) != 0)
    SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, access.data());
}

// Not a hard link, which could not be removed again if another program had the file open.
void back_up(const std::filesystem::path& path, const std::filesystem::path& backup, std::error_code& cause) {
  std::filesystem::rename(path, backup, cause);
}

// A file that is deleted while open may keep its name until it is closed, and its folder with it.
void ScratchFolder::remove_open_files() const {
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator{path_, ignored}) {
    const std::filesystem::path outside = path_.parent_path() / unused_name();
    if (MoveFileW(file.path().c_str(), outside.c_str()) != 0) DeleteFileW(outside.c_str());
  }
}

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) {
  const std::filesystem::path path = parent / unused_name();
  const auto lock = ExitHook::delay();
  if (CreateDirectoryW(path.c_str(), nullptr) == 0)
    throw std::system_error{static_cast<int>(GetLastError()), std::system_category()};
  SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_HIDDEN);
  path_ = path;
}

}  // namespace brazier
