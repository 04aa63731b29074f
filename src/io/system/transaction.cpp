#include "io/system/transaction.h"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "io/path.h"
#include "io/system/process.h"

namespace brazier {
namespace {

namespace fs = std::filesystem;

/// A symbolic link stays a link: what it points to is replaced.
fs::path past_links(const std::string& name) {
  constexpr int most_links = 40;
  fs::path path = path_of(name);
  std::error_code ignored;
  for (int link = 0; link < most_links && fs::is_symlink(path, ignored); ++link)
    path = path.parent_path() / fs::read_symlink(path, ignored);
  return path;
}

/// The working folder has no name in "a.gif", nor that of a drive in Windows' "D:a.gif".
fs::path folder_around(const fs::path& path) {
  const fs::path folder = path.parent_path();
  return folder == folder.root_name() ? folder / u8"." : folder;
}

std::string shown_name(const std::string& name) { return name == "-" ? "to standard output" : name; }

Error unwritable(const std::string& name, std::string_view cause) {
  return Error{fmt::format("cannot write {}: {}", shown_name(name), cause)};
}

void require_no_obstacle(const std::string& name) {
  if (const auto obstacle = obstacle_at(past_links(name))) throw unwritable(name, *obstacle);
}

Error input_as_output(const std::string& input, const std::string& output) {
  return unwritable(output, fmt::format("it is {}an input of this run; give the output another name",
                                        input == output ? "" : fmt::format("the same file as {}, ", input)));
}

fs::path backup_of(const std::string& staged) { return path_of(staged + ".old"); }

IoError write_error(const std::string& name, std::error_code cause) {
  return IoError{fmt::format("cannot write {}: {}", shown_name(name), cause.message())};
}

}  // namespace

Target::Target(std::string given) : name{std::move(given)} {
  if (name.empty()) throw Error{"the name of the file to write is empty"};
  const fs::path path = path_of(name == "-" ? "/dev/stdout" : name);
  if (is_device_name(path)) {
    is_stream = true;
    id.entry = name;
    return;
  }
  std::error_code cause;
  const fs::file_status old = fs::status(path, cause);
  is_stream = name == "-" || fs::is_other(old);
  if (is_stream) {
    id = file_id(path).value_or(FileId{});
    // Outputs may share a terminal or /dev/null.
    if (fs::is_character_file(old)) id.entry = name;
    return;
  }
  if (fs::is_directory(old)) throw unwritable(name, "it is a folder; give a file's name");
  require_no_obstacle(name);
  if (fs::exists(old)) {
    if (!may_write(path)) throw unwritable(name, "it is read-only; give another name, or make it writable");
    id = file_id(path).value_or(FileId{});
    return;
  }
  if (cause == std::errc::permission_denied) throw write_error(name, cause);
  if (old.type() != fs::file_type::not_found) throw unwritable(name, cause.message());
  const fs::path place = past_links(name);
  if (!fs::is_directory(folder_around(place), cause))
    throw unwritable(name, fmt::format("there is no folder {}; make it first", name_of(folder_around(place))));
  id = file_id(folder_around(place)).value_or(FileId{});
  id.entry = entry_of(place);
}

class Transaction::DiskFile final : public SinkFile {
 public:
  DiskFile(Transaction& transaction, Target target, const CancelCheck& check_cancel)
      : transaction_{transaction},
        target_{std::move(target)},
        staging_path_{transaction.stage(target_)},
        check_cancel_{check_cancel} {}

  void open() override {
    stream_.reset(target_.name == "-" ? stdout : open_to_write(path_of(is_stream() ? target_.name : staging_path_)));
    if (!stream_) fail();
  }

  void write(std::string_view bytes) override {
    if (!stream_) return;
    const bool written = is_stream() ? write_when_ready(stream_.get(), bytes, check_cancel_)
                                     : std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) == bytes.size();
    if (!written) fail();
  }

  void close() override {
    if (!stream_) return;
    std::FILE* stream = stream_.release();
    if ((stream == stdout ? std::fflush(stream) : std::fclose(stream)) != 0) fail();
  }

  [[nodiscard]] std::string identity() const override {
    return fmt::format("{}:{}:{}", target_.id.device, target_.id.number, target_.id.entry);
  }
  [[nodiscard]] bool is_stream() const override { return target_.is_stream; }
  [[nodiscard]] std::string staging_path() const override { return staging_path_; }

 private:
  struct Closer {
    void operator()(std::FILE* stream) const {
      if (stream != stdout) static_cast<void>(std::fclose(stream));
    }
  };

  void fail() {
    if (errno == EINTR) throw Cancelled{};
    if (errno != EPIPE) throw write_error(target_.name, {errno, std::generic_category()});
    stream_.reset();
    transaction_.drop_stream();
  }

  Transaction& transaction_;
  Target target_;
  std::string staging_path_;
  const CancelCheck& check_cancel_;
  std::unique_ptr<std::FILE, Closer> stream_;
};

void Transaction::protect(std::span<const std::string> inputs) {
  for (const std::string& input : inputs) {
    std::error_code ignored;
    if (!fs::is_regular_file(path_of(input), ignored)) continue;
    const FileId id = file_id(path_of(input)).value_or(FileId{});
    if (const auto output = outputs_.find(id); output != outputs_.end()) throw input_as_output(input, output->second);
    inputs_.emplace(id, input);
  }
}

std::unique_ptr<SinkFile> Transaction::add(const std::string& name, const CancelCheck& check_cancel) {
  return std::make_unique<DiskFile>(*this, Target{name}, check_cancel);
}

std::string Transaction::stage(const Target& target) {
  if (const auto input = inputs_.find(target.id); input != inputs_.end())
    throw input_as_output(input->second, target.name);
  if (target.id.entry.empty()) outputs_.emplace(target.id, target.name);
  if (target.is_stream) {
    ++streams_;
    return {};
  }
  const fs::path folder = folder_around(past_links(target.name));
  try {
    const ScratchFolder& scratch = folders_.try_emplace(file_id(folder).value_or(FileId{}), folder).first->second;
    return moves_.emplace_back(Move{target.name, name_of(scratch.path() / path_of(std::to_string(moves_.size())))})
        .staged;
  } catch (const std::system_error& failure) {
    throw write_error(target.name, failure.code());
  }
}

void Transaction::drop_stream() {
  if (--streams_ == 0 && moves_.empty()) throw Cancelled{};
}

void Transaction::commit() {
  for (const Move& move : moves_) require_no_obstacle(move.name);
  const auto whole_or_not_at_all = ExitHook::delay();
  for (auto move = moves_.begin(); move != moves_.end(); ++move) {
    const fs::path path = past_links(move->name);
    copy_access(path, path_of(move->staged));
    // The last move needs no way back, as nothing can fail after it.
    std::error_code cause;
    std::error_code ignored;
    if (move + 1 != moves_.end() && fs::is_regular_file(path, ignored)) back_up(path, backup_of(move->staged), cause);
    if (!cause) fs::rename(path_of(move->staged), path, cause);
    if (!cause) continue;

    fs::rename(backup_of(move->staged), path, ignored);
    for (auto done = std::make_reverse_iterator(move); done != moves_.rend(); ++done) {
      if (fs::exists(backup_of(done->staged), ignored)) {
        fs::rename(backup_of(done->staged), past_links(done->name), ignored);
      } else {
        fs::remove(past_links(done->name), ignored);
      }
    }
    throw write_error(move->name, cause);
  }
}

}  // namespace brazier
