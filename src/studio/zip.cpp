#include "studio/zip.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zip.h>

#include <vector>

#include "brazier/error.h"
#include "io/owned.h"

namespace brazier::studio {
namespace {

/// A zip in memory, whose bytes must outlive it.
class OpenZip {
 public:
  explicit OpenZip(std::string_view bytes)
      : source_{zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr)},
        zip_{zip_open_from_source(source_.get(), bytes.empty() ? ZIP_TRUNCATE : 0, nullptr)} {
    if (!zip_) throw Error{"the file is not a zip, or it is damaged"};
    zip_source_keep(source_.get());
  }

  [[nodiscard]] zip_int64_t count() const { return zip_get_num_entries(zip_.get(), 0); }

  [[nodiscard]] zip_stat_t entry(zip_int64_t index) const {
    zip_stat_t facts;
    if (zip_stat_index(zip_.get(), index, 0, &facts) != 0) throw Error{"the zip is damaged"};
    return facts;
  }

  [[nodiscard]] std::string contents(const zip_stat_t& entry) const {
    const Owned<zip_file_t, zip_fclose> file{zip_fopen_index(zip_.get(), entry.index, 0)};
    if (!file) throw Error{fmt::format("cannot read {} in the zip: {}", entry.name, zip_strerror(zip_.get()))};
    std::string bytes(entry.size, '\0');
    char past_end = 0;  // the checksum is compared when the end is met
    if (zip_fread(file.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(bytes.size()) ||
        zip_fread(file.get(), &past_end, 1) != 0) {
      throw Error{fmt::format("{} is damaged in the zip", entry.name)};
    }
    return bytes;
  }

  /// `bytes` must last until finish().
  void put(const std::string& name, std::string_view bytes) {
    zip_source_t* source = zip_source_buffer(zip_.get(), bytes.data(), bytes.size(), 0);
    const zip_int64_t index = zip_file_add(zip_.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8 | ZIP_FL_OVERWRITE);
    if (index < 0) zip_source_free(source);
    if (index < 0 || zip_set_file_compression(zip_.get(), index, ZIP_CM_STORE, 0) != 0) fail_to_write();
  }

  std::string finish() {
    if (zip_close(zip_.get()) != 0) fail_to_write();
    static_cast<void>(zip_.release());
    zip_stat_t facts;
    if (zip_source_stat(source_.get(), &facts) != 0 || zip_source_open(source_.get()) != 0) fail_to_write();
    std::string bytes(facts.size, '\0');
    if (zip_source_read(source_.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(bytes.size()))
      fail_to_write();
    return bytes;
  }

 private:
  /// It is in memory, so the cause is in what was given: such as damage to a hidden file, which is not read until now.
  [[noreturn]] void fail_to_write() const {
    const char* cause = zip_ ? zip_strerror(zip_.get()) : zip_error_strerror(zip_source_error(source_.get()));
    throw Error{fmt::format("cannot write the zip, which may be damaged: {}", cause)};
  }

  Owned<zip_source_t, zip_source_free> source_;
  Owned<zip_t, zip_discard> zip_;
};

/// How a recipe in `folder` names the file at `path`.
std::string path_from(std::string folder, const std::string& path) {
  std::string up;
  for (; !path.starts_with(folder); up += "../") folder = folder_of(folder.substr(0, folder.size() - 1));
  return up + path.substr(folder.size());
}

}  // namespace

Files read_zip(std::string_view zip) {
  const OpenZip open{zip};
  if (open.count() > max_files_of_recipe)
    throw Error{fmt::format("the zip has {} files, and the limit is {}", open.count(), max_files_of_recipe)};
  Files files;
  std::size_t room = max_file_bytes;
  for (zip_int64_t index = 0; index < open.count(); ++index) {
    const zip_stat_t entry = open.entry(index);
    if (const std::string name = base_name(entry.name); name.empty() || name.starts_with('.')) continue;
    if (entry.size > room)
      throw Error{fmt::format("the zip holds more than the limit of {} MiB; unpack it, and open its recipe",
                              max_file_bytes >> 20)};
    room -= entry.size;
    if (!files.emplace(plain_path(entry.name), shared(open.contents(entry))).second)
      throw Error{fmt::format("the zip has two files called {}; keep one", entry.name)};
  }
  return files;
}

std::string zip_with(std::string_view zip, const Files& files) {
  OpenZip open{zip};
  // Windows' own zips may have backslashes.
  std::map<std::string, std::string> spellings;
  for (zip_int64_t index = 0; index < open.count(); ++index)
    spellings[plain_path(open.entry(index).name)] = open.entry(index).name;
  for (const auto& [path, bytes] : files) open.put(spellings.try_emplace(path, path).first->second, *bytes);
  return open.finish();
}

Archive::Archive(std::string_view zip, const std::string& name) {
  Files all;
  try {
    all = read_zip(zip);
  } catch (const Error& error) {
    throw Error{fmt::format("{}: {}", name, error.what())};
  }
  std::vector<std::string> recipes;
  for (const auto& [path, bytes] : all) {
    if (has_ending(path, ".toml")) recipes.push_back(path);
  }
  if (recipes.empty()) throw Error{fmt::format("{} has no .toml recipe in it", name)};
  if (recipes.size() > 1)
    throw Error{fmt::format("{} has several recipes: {}; unpack it, and name one", name, fmt::join(recipes, ", "))};
  recipe = recipes.front();
  for (const auto& [path, bytes] : all) files[path_from(folder_of(recipe), path)] = bytes;
}

}  // namespace brazier::studio
