#include "app/studio/disk_files.h"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <random>

#include "brazier/export.h"
#include "io/path.h"
#include "studio/files.h"

namespace brazier::app {

namespace fs = std::filesystem;

std::string random_word() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

std::optional<std::string> contents_of(const std::filesystem::path& path) try {
  if (!std::filesystem::is_regular_file(path)) return std::nullopt;
  return read_file(name_of(path), studio::max_zip_bytes);
} catch (const std::runtime_error&) {
  return std::nullopt;
}

void check_writable(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::exists(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none)
    throw IoError{fmt::format("cannot write {}: it is read-only", name_of(path))};
}

void replace_file(const fs::path& path, std::string_view bytes) {
  check_writable(path);
  std::error_code error;
  const fs::path target = fs::weakly_canonical(path);
  const fs::path staged = target.parent_path() / (".brazier-" + random_word());
  const auto fail = [&](const std::string& cause) {
    fs::remove(staged, error);
    throw IoError{fmt::format("cannot write {}: {}", name_of(path), cause)};
  };
  const fs::file_status old = fs::status(target, error);
  std::ofstream file{staged, std::ios::binary};
  file.write(bytes.data(), std::ssize(bytes));
  file.close();
  if (!file) fail(std::generic_category().message(errno));
  if (fs::exists(old)) fs::permissions(staged, old.permissions(), error);
  fs::rename(staged, target, error);
  if (error) fail(error.message());
}

}  // namespace brazier::app
