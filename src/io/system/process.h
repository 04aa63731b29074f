#pragma once

// Other programs, and pipes: a write that has to wait for them can be cancelled.

#include <atomic>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/system/exit_hook.h"
#include "io/write/sink.h"

namespace brazier {

/// Writes to a pipe or a device, past the stream's buffer. Returns false on failure, with the cause in errno.
bool write_when_ready(std::FILE* stream, std::string_view bytes, const CancelCheck& check_cancel);

/// The options by which ffmpeg reads its standard input as a file in which it can seek. "fd:" needs ffmpeg 6.
#ifdef _WIN32
constexpr std::string_view ffmpeg_reads_own_input = "-protocol_whitelist fd -i fd:";
constexpr std::string_view ffmpeg_is_missing =
    "is neither beside brazier.exe nor on the PATH; get it with `winget install ffmpeg` or from ffmpeg.org";
class WindowsProcess;
#else
constexpr std::string_view ffmpeg_reads_own_input = "-protocol_whitelist file -i file:/dev/stdin";
constexpr std::string_view ffmpeg_is_missing = "is not on the PATH; install it";
#endif

/// A program that we feed on its standard input. It is killed if it outlives this object.
class ChildProcess {
 public:
  /// Looks for `arguments[0]` on the PATH, and on Windows first beside this program. It uses no shell. Throws
  /// std::system_error.
  ChildProcess(std::vector<std::string> arguments, CancelCheck check_cancel);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// Returns false if the program has stopped reading.
  bool write(std::string_view bytes);
  /// Ends its input and waits for it. If it failed, says how: such as "exited with code 1".
  std::optional<std::string> finish();
  /// The start of what it printed, on either stream. Call it after finish().
  [[nodiscard]] const std::string& messages() const { return messages_; }

 private:
  void stop();

  CancelCheck check_cancel_;
  std::string messages_;
#ifdef _WIN32
  std::unique_ptr<WindowsProcess> process_;
#else
  /// Takes all that it has printed. Returns false once it can print no more.
  bool listen();

  int socket_ = -1;
  std::atomic<int> id_ = 0;
#endif
  ExitHook hook_{[this] { stop(); }};
};

struct ProgramEnd {
  std::optional<std::string> failure;  ///< such as "exited with code 1"
  bool was_stopped = false;            ///< by a signal
  std::string complaints;              ///< the start of them
};

/// A program whose output we read. It is killed if it outlives this object, and ends by itself if we do not.
class ProgramOutput {
 public:
  /// Starts it as ChildProcess does, with the file `input` as its standard input. Throws std::system_error.
  ProgramOutput(std::vector<std::string> arguments, std::FILE* input);
  ProgramOutput(const ProgramOutput&) = delete;
  ProgramOutput& operator=(const ProgramOutput&) = delete;
  ~ProgramOutput();

  /// Returns how many it gave, which is fewer only at the end of the output.
  [[nodiscard]] std::size_t read(std::span<std::byte> bytes) const;
  /// Returns false if the output ends first.
  bool read_line(std::string& line) const;
  /// Waits for it, after the end of its output.
  ProgramEnd finish();

 private:
#ifdef _WIN32
  std::unique_ptr<WindowsProcess> process_;
#else
  std::FILE* complaints_;
  int output_ = -1;
  int id_ = 0;
#endif
};

}  // namespace brazier
