#include "io/system/exit_hook.h"

#include <cstdlib>

namespace brazier {
namespace {

struct Hooks {
  std::mutex mutex;
  std::list<std::function<void()>> list;
};

/// Never destroyed, as another thread may be running them while this one exits.
Hooks& hooks() {
  static Hooks* const all = [] {
    static_cast<void>(std::at_quick_exit([] {
      hooks().mutex.lock();
      for (const auto& tidy : hooks().list) tidy();
    }));
    return new Hooks;
  }();
  return *all;
}

}  // namespace

ExitHook::ExitHook(std::function<void()> tidy) {
  const auto lock = delay();
  place_ = hooks().list.insert(hooks().list.begin(), std::move(tidy));
}

ExitHook::~ExitHook() {
  const auto lock = delay();
  hooks().list.erase(place_);
}

std::unique_lock<std::mutex> ExitHook::delay() { return std::unique_lock{hooks().mutex}; }

}  // namespace brazier
