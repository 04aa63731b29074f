#include "app/signals.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace brazier::app::signals {
namespace {

std::atomic<int> stop_signal = 0;
std::atomic<bool> suspend_wanted = false;

/// Without SA_RESTART, so that a blocked read or write returns.
void handle(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void catch_stops() {
  struct sigaction hang_up {};
  sigaction(SIGHUP, nullptr, &hang_up);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const bool under_nohup = signal == SIGHUP && hang_up.sa_handler == SIG_IGN;
    if (!under_nohup) handle(signal, [](int caught) { stop_signal = caught; });
  }
  for (const int signal : {SIGPIPE, SIGXFSZ}) handle(signal, SIG_IGN);
}

bool stop_requested() { return stop_signal != 0; }

void pass_on_stop() {
  if (!stop_requested()) return;
  handle(stop_signal, SIG_DFL);
  static_cast<void>(std::raise(stop_signal));
}

void forget_stop() { stop_signal = 0; }

void catch_suspends() {
  handle(SIGTSTP, [](int /*signal*/) { suspend_wanted = true; });
}

bool suspend_requested() { return suspend_wanted; }

void suspend() {
  suspend_wanted = false;
  static_cast<void>(std::raise(SIGSTOP));
}

}  // namespace brazier::app::signals
