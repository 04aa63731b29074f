#pragma once

#include <memory>

#include "core/engines/threads.h"

namespace brazier {

class TbbThreads final : public Threads {
 public:
  /// At most so many, and no more than there are cores. 0 is every core.
  explicit TbbThreads(int most);
  ~TbbThreads() override;

  [[nodiscard]] int count() const override;
  void for_each(int jobs, const std::function<void(int)>& job) const override;
  void run(std::size_t slots, const Stages& stages) const override;

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace brazier
