#include "app/reporter.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "app/signals.h"
#include "app/terminal.h"

namespace brazier::app {

std::string printable(std::string_view text) {
  std::string shown{text};
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
  return shown;
}

void print_error(std::string_view message) { std::cerr << "brazier: " + printable(message) + '\n'; }

void print_warning(std::string_view message) { print_error(fmt::format("warning: {}", message)); }

Reporter::Reporter(bool quiet) : quiet_{quiet}, on_terminal_{stderr_is_terminal()} {}

Reporter::~Reporter() { clear_bar(); }

Monitor Reporter::monitor() {
  return {[this](double done) {
            if (!quiet_) show(done);
            return !signals::stop_requested();
          },
          [this](const std::string& message) {
            clear_bar();
            print_warning(message);
          }};
}

void Reporter::summarise(std::string_view line) {
  clear_bar();
  if (!quiet_) std::cerr << printable(line) + '\n';
}

void Reporter::show(double done) {
  using std::chrono::milliseconds;
  constexpr int width = 30;
  const Clock::time_point now = Clock::now();
  if (now - last_shown_ < (on_terminal_ ? milliseconds{100} : milliseconds{5000})) return;
  last_shown_ = now;
  const double elapsed = std::chrono::duration<double>{now - start_}.count();
  const std::string left = done > 0 ? fmt::format(", {:.0f} s left", elapsed * (1 - done) / done) : "";
  const std::string figures = fmt::format("{:.0f}%{}", 100 * done, left);
  has_bar_ = on_terminal_;
  std::cerr << (on_terminal_ ? fmt::format("\r\x1b[K[{:<{}}] {}",
                                           std::string(static_cast<std::size_t>(done * width), '#'), width, figures)
                             : figures + '\n');
}

void Reporter::clear_bar() {
  if (has_bar_) std::cerr << "\r\x1b[K";
  has_bar_ = false;
}

}  // namespace brazier::app
