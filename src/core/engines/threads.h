#pragma once

#include <cstddef>
#include <functional>

namespace brazier {

/// The threads that a host lends; the core has none. As it stands, it is the caller's own and no other.
class Threads {
 public:
  /// What is done to each item of a pipeline, which is known by the slot that it is in.
  struct Stages {
    std::function<bool(std::size_t slot)> begin;  ///< one at a time; false when there are no more
    std::function<void(std::size_t slot)> work;   ///< for several at once
    std::function<void(std::size_t slot)> end;    ///< one at a time, in the order that they began
  };

  virtual ~Threads() = default;

  [[nodiscard]] virtual int count() const { return 1; }

  /// Calls `job` once with each number below `jobs`, and returns when all are done.
  virtual void for_each(int jobs, const std::function<void(int)>& job) const {
    for (int i = 0; i < jobs; ++i) job(i);
  }

  /// No slot is used again until its item has ended.
  virtual void run(std::size_t /*slots*/, const Stages& stages) const {
    while (stages.begin(0)) {
      stages.work(0);
      stages.end(0);
    }
  }
};

}  // namespace brazier
