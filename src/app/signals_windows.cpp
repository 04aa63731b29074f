#include <windows.h>

#include <atomic>
#include <cstdlib>

#include "app/signals.h"

namespace brazier::app::signals {
namespace {

std::atomic<bool> stop_wanted = false;
std::atomic<bool> stop_is_normal = false;

void terminate_at_once() { TerminateProcess(GetCurrentProcess(), stop_is_normal ? 0 : STATUS_CONTROL_C_EXIT); }

// A quick exit would go on to stop the other threads and then unload the DLLs, which may wait for ever on a lock that
// one of those threads held. This is registered before all the tidying, so that it runs after it.
[[maybe_unused]] const int ends_quick_exits = std::at_quick_exit(terminate_at_once);

/// For Ctrl-C, Ctrl-Break and a closing window. Windows calls it on a new thread.
BOOL WINAPI stop_or_end(DWORD /*event*/) {
  if (stop_wanted.exchange(true)) return TRUE;
  // Compressing or decoding one large picture takes seconds, and looks at no flag.
  Sleep(80);
  pass_on_stop();
  std::quick_exit(0);
}

}  // namespace

void catch_stops() { SetConsoleCtrlHandler(stop_or_end, TRUE); }

bool stop_requested() { return stop_wanted; }

void pass_on_stop() {
  if (stop_wanted && !stop_is_normal) std::quick_exit(static_cast<int>(STATUS_CONTROL_C_EXIT));
}

void expect_stop() { stop_is_normal = true; }

// Windows has no Ctrl-Z.
void catch_suspends() {}
bool suspend_requested() { return false; }
void suspend() {}

}  // namespace brazier::app::signals
