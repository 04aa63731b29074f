#include "io/system/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <climits>
#include <csignal>
#include <system_error>
#include <thread>

extern char** environ;

namespace brazier {
namespace {

/// Waits for one of `events`, or for the other end to close.
void wait_for(int descriptor, short events, const CancelCheck& check_cancel) {
  constexpr int milliseconds = 50;
  pollfd watched{descriptor, events, 0};
  while (poll(&watched, 1, milliseconds) <= 0) check_cancel();
}

/// What a stream that is ready takes without blocking. Other programs share it, so its mode is not ours to set.
std::size_t room_in(int descriptor) {
  constexpr std::size_t for_a_file = 1 << 20;
  if (lseek(descriptor, 0, SEEK_CUR) >= 0) return for_a_file;
#ifdef F_GETPIPE_SZ
  int unread = 0;
  if (ioctl(descriptor, FIONREAD, &unread) == 0 && unread == 0)
    return std::max(fcntl(descriptor, F_GETPIPE_SZ), PIPE_BUF);
#endif
  return PIPE_BUF;
}

bool should_retry() { return errno == EAGAIN || errno == EINTR; }

int wait_for_status(pid_t id) {
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

void kill_and_wait(pid_t id) {
  kill(id, SIGKILL);
  wait_for_status(id);
}

std::optional<std::string> failure_in(int status) {
  if (WIFSIGNALED(status)) return fmt::format("was killed by signal {}", WTERMSIG(status));
  if (WEXITSTATUS(status) != 0) return fmt::format("exited with code {}", WEXITSTATUS(status));
  return std::nullopt;
}

/// Returns 0, or an error's number.
int spawn(std::vector<std::string>& arguments, std::array<int, 3> streams, bool hears_terminal, pid_t& id) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (!hears_terminal) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&id, pointers.front(), &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

bool write_when_ready(std::FILE* stream, std::string_view bytes, const CancelCheck& check_cancel) {
  if (std::fflush(stream) != 0) return false;
  while (!bytes.empty()) {
    wait_for(fileno(stream), POLLOUT, check_cancel);
    const ssize_t count = ::write(fileno(stream), bytes.data(), std::min(bytes.size(), room_in(fileno(stream))));
    if (count < 0 && !should_retry()) return false;
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

ChildProcess::ChildProcess(std::vector<std::string> arguments, CancelCheck check_cancel)
    : check_cancel_{std::move(check_cancel)} {
  // A socket serves all three of its streams and, unlike a pipe, can be written to with no risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw std::system_error{errno, std::generic_category()};
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  socket_ = ends[0];
  fcntl(socket_, F_SETFL, O_NONBLOCK);
  pid_t id = 0;
  const int error = spawn(arguments, {ends[1], ends[1], ends[1]}, true, id);
  id_ = error == 0 ? id : 0;
  close(ends[1]);
  if (error == 0) return;
  close(socket_);
  throw std::system_error{error, std::generic_category()};
}

ChildProcess::~ChildProcess() {
  stop();
  close(socket_);
}

void ChildProcess::stop() {
  const pid_t id = id_;
  if (id == 0) return;
  kill_and_wait(id);
  id_ = 0;
}

bool ChildProcess::listen() {
  constexpr std::size_t most_kept = 4096;
  std::array<char, most_kept> heard{};
  while (true) {
    const ssize_t count = read(socket_, heard.data(), heard.size());
    if (count <= 0) return count < 0 && should_retry();
    messages_.append(heard.data(), std::min<std::size_t>(count, most_kept - messages_.size()));
  }
}

bool ChildProcess::write(std::string_view bytes) {
  while (!bytes.empty()) {
    wait_for(socket_, POLLIN | POLLOUT, check_cancel_);
    if (!listen()) return false;
    const ssize_t count = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && !should_retry()) return false;
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

std::optional<std::string> ChildProcess::finish() {
  shutdown(socket_, SHUT_WR);
  int status = 0;
  while (waitpid(id_, &status, WNOHANG) == 0) {
    listen();
    check_cancel_();
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }
  id_ = 0;
  listen();
  // Ctrl-C reaches the program too, and its end is then no failure of its own.
  check_cancel_();
  return failure_in(status);
}

ProgramOutput::ProgramOutput(std::vector<std::string> arguments, std::FILE* input) : complaints_{std::tmpfile()} {
  if (complaints_ == nullptr) throw std::system_error{errno, std::generic_category()};
  std::array ends{-1, -1};
  int error = socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 ? 0 : errno;
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  std::rewind(input);
  // Ctrl-C is kept from it, or its sudden end would look like a fault in its input.
  if (error == 0) error = spawn(arguments, {fileno(input), ends[1], fileno(complaints_)}, false, id_);
  close(ends[1]);
  output_ = ends[0];
  if (error == 0) return;
  close(output_);
  static_cast<void>(std::fclose(complaints_));
  throw std::system_error{error, std::generic_category()};
}

ProgramOutput::~ProgramOutput() {
  if (id_ != 0) kill_and_wait(id_);
  close(output_);
  static_cast<void>(std::fclose(complaints_));
}

std::size_t ProgramOutput::read(std::span<std::byte> bytes) const {
  std::size_t got = 0;
  while (got < bytes.size()) {
    const ssize_t count = ::read(output_, &bytes[got], bytes.size() - got);
    if (count == 0 || (count < 0 && !should_retry())) break;
    got += std::max<ssize_t>(count, 0);
  }
  return got;
}

ProgramEnd ProgramOutput::finish() {
  const int status = wait_for_status(id_);
  id_ = 0;
  std::string said(4096, '\0');
  said.resize(std::max<ssize_t>(pread(fileno(complaints_), said.data(), said.size(), 0), 0));
  // ffmpeg catches the gentler signals, and then exits with this.
  constexpr int interrupted = 255;
  return {failure_in(status), WIFSIGNALED(status) || WEXITSTATUS(status) == interrupted, std::move(said)};
}

}  // namespace brazier
