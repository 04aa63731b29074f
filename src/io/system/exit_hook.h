#pragma once

#include <functional>
#include <list>
#include <mutex>

namespace brazier {

/// Work for std::quick_exit to do in place of a destructor, for as long as this lives. The newest hook goes first.
class ExitHook {
 public:
  explicit ExitHook(std::function<void()> tidy);
  ExitHook(const ExitHook&) = delete;
  ExitHook& operator=(const ExitHook&) = delete;
  ~ExitHook();

  /// No hook runs while this is held. Once they have run, it never returns.
  [[nodiscard]] static std::unique_lock<std::mutex> delay();

 private:
  std::list<std::function<void()>>::iterator place_;
};

}  // namespace brazier
