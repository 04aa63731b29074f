#include "app/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <cstdlib>

#include "app/signals.h"
#include "brazier/error.h"

namespace brazier::app {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  return value != nullptr ? value : "";
}

termios original_modes{};
std::atomic<bool> is_taken = false;

void take() {
  tcgetattr(STDIN_FILENO, &original_modes);
  is_taken = true;
  termios keys = original_modes;
  keys.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  keys.c_cc[VMIN] = 1;
  keys.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &keys);
  Terminal::write(Terminal::entering);
}

void give_back() {
  if (!is_taken) return;
  tcsetattr(STDIN_FILENO, TCSANOW, &original_modes);
  Terminal::write(Terminal::leaving);
  is_taken = false;
}

}  // namespace

void prepare_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // open() takes the lowest free number. The mode is the wrong one, so that using the stream still fails.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

bool started_by_double_click() { return false; }

Terminal::Terminal() {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0 || environment("TERM") == "dumb") throw Error{missing};
  signals::catch_suspends();
  static_cast<void>(std::at_quick_exit(give_back));
  take();
}

Terminal::~Terminal() { give_back(); }

void Terminal::suspend() {
  give_back();
  signals::suspend();
  take();
}

Size Terminal::size() {
  winsize window{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  return window.ws_col > 0 && window.ws_row > 0 ? Size{window.ws_col, window.ws_row} : Size{80, 24};
}

bool Terminal::has_true_color() {
  return environment("COLORTERM") == "truecolor" || environment("COLORTERM") == "24bit" ||
         environment("TERM").ends_with("-direct");
}

void Terminal::write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(STDOUT_FILENO, text.data(), text.size());
    if (written < 0 && errno != EINTR) return;
    if (written > 0) text.remove_prefix(written);
  }
}

std::string Terminal::read_keys(double seconds) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, static_cast<int>(std::ceil(std::max(seconds, 0.0) * 1000))) <= 0) return {};
  std::array<char, 64> keys{};
  const ssize_t count = read(STDIN_FILENO, keys.data(), keys.size());
  return count > 0 ? std::string(keys.data(), count) : "q";
}

}  // namespace brazier::app
