#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace brazier {

/// Is called many times a second during long work or a wait, and throws to end it.
using CancelCheck = std::function<void()>;

/// Where the bytes of one file go. Each call may throw IoError or Cancelled.
class SinkFile {
 public:
  virtual ~SinkFile() = default;

  /// Comes before the first write. Until then, a file should hold nothing scarce: a sequence has thousands.
  virtual void open() {}
  virtual void write(std::string_view bytes) = 0;
  virtual void close() {}

  /// Equal for two names of one file. Empty where a file has no name but its own.
  [[nodiscard]] virtual std::string identity() const { return {}; }
  /// A pipe or a device, which can have no other file beside it.
  [[nodiscard]] virtual bool is_stream() const { return false; }
  /// Where another program may put the bytes, in place of write(). May be empty.
  [[nodiscard]] virtual std::string staging_path() const { return {}; }
};

/// Where the files of one export go. It is called one at a time, from any thread.
class Sink {
 public:
  virtual ~Sink() = default;

  /// Throws Error when no such file may be written. It comes before any work.
  virtual void check(const std::string& /*name*/) const {}
  /// Whether a file of that name was there before the export.
  [[nodiscard]] virtual bool holds(const std::string& /*name*/) const { return false; }
  /// Throws as check() does. All files are added before the first frame. `check_cancel` outlives the file, and is for
  /// a write that has to wait.
  virtual std::unique_ptr<SinkFile> add(const std::string& name, const CancelCheck& check_cancel) = 0;
};

class MemorySink final : public Sink {
 public:
  struct Entry {
    std::string name;
    std::string bytes;
  };

  std::unique_ptr<SinkFile> add(const std::string& name, const CancelCheck& check_cancel) override;

  std::deque<Entry> files;  ///< in the order of Exported::files
};

}  // namespace brazier
