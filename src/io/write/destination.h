#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/write/sink.h"

namespace brazier {

/// Ends a trial that can no longer fit.
struct PastLimit : std::exception {};

/// One file being written, whose bytes are counted on their way to the sink. Throws as a SinkFile does.
class File {
 public:
  /// In a trial there is no `target`.
  File(std::string name, std::unique_ptr<SinkFile> target, std::uint64_t limit)
      : name_{std::move(name)}, target_{std::move(target)}, limit_{limit} {}

  void write(std::string_view bytes);
  /// For a writer that holds its bytes to the end: it will write at least so many. Throws PastLimit, as write() does.
  void expect(std::uint64_t bytes) const;
  /// Counts what another program wrote to the staging path.
  void count(std::uint64_t bytes) { expect(bytes_ += bytes); }
  /// Closes it early. A long sequence of files must, or it runs out of handles.
  void close();

  [[nodiscard]] const std::string& name() const { return name_; }
  // As in SinkFile.
  [[nodiscard]] std::string identity() const;
  [[nodiscard]] bool is_stream() const { return target_ && target_->is_stream(); }
  [[nodiscard]] std::string staging_path() const { return target_ ? target_->staging_path() : ""; }

 private:
  friend class Destination;
  enum class State { reserved, open, closed };

  void open();

  std::string name_;
  std::unique_ptr<SinkFile> target_;
  std::uint64_t limit_;
  std::uint64_t bytes_ = 0;
  State state_ = State::reserved;
};

/// The files of one output.
class Destination {
 public:
  struct Mode {
    Sink* sink = nullptr;              ///< without one it is a trial, whose bytes are only counted
    std::uint64_t limit = UINT64_MAX;  ///< a file that passes it throws PastLimit
  };

  Destination(Mode mode, CancelCheck check_cancel) : mode_{mode}, check_cancel_{std::move(check_cancel)} {}
  Destination(const Destination&) = delete;
  Destination& operator=(const Destination&) = delete;

  /// Throws Error when no such file may be written. The File lives as long as the destination.
  File& open(const std::string& name);
  /// Makes every check now, but takes no handle until the first write.
  File& reserve(const std::string& name);
  /// The files are not whole until this has returned: closing can still fail.
  void close();

  [[nodiscard]] std::uint64_t bytes() const;
  [[nodiscard]] const std::deque<File>& files() const { return files_; }
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] const CancelCheck& check_cancel() const { return check_cancel_; }

 private:
  Mode mode_;
  CancelCheck check_cancel_;
  std::deque<File> files_;
};

}  // namespace brazier
