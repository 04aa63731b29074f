#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "brazier/export.h"

namespace brazier::app {

/// Without control characters, so that a user's text cannot steer the terminal.
std::string printable(std::string_view text);
void print_error(std::string_view message);
void print_warning(std::string_view message);

/// Shows a job's warnings on stderr, and its progress: as a bar on a terminal, and elsewhere as a line now and then. It
/// cancels the job when a signal asks the program to stop.
class Reporter {
 public:
  /// A `quiet` one shows only warnings.
  explicit Reporter(bool quiet);
  Reporter(const Reporter&) = delete;
  Reporter& operator=(const Reporter&) = delete;
  ~Reporter();

  /// Must not outlive the reporter.
  Monitor monitor();
  void summarise(std::string_view line);

 private:
  using Clock = std::chrono::steady_clock;

  void show(double done);
  void clear_bar();

  bool quiet_;
  bool on_terminal_;
  bool has_bar_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_shown_ = start_;
};

}  // namespace brazier::app
