#pragma once

// The little of oneTBB that the pipeline uses, on plain threads and locks. ThreadSanitizer cannot see the locks inside
// the real library, and would report every frame that it hands from one thread to another. This keeps the same promises
// and no more, so what the sanitizer reports is a race of ours.

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <type_traits>
#include <vector>

namespace tbb {

namespace info {
inline int default_concurrency() { return 3; }
}  // namespace info

struct task_arena {
  explicit task_arena(int threads) : threads{threads} {}
  [[nodiscard]] int max_concurrency() const { return threads; }
  void execute(const std::function<void()>& work) { work(); }

  int threads;
};

inline void parallel_for(int begin, int end, const std::function<void(int)>& job) {
  std::vector<std::jthread> threads;
  for (int i = begin; i < end; ++i) threads.emplace_back(job, i);
}

enum class filter_mode { parallel, serial_in_order };

struct flow_control {
  void stop() { stopped = true; }
  bool stopped = false;
};

struct Stage {
  filter_mode mode;
  std::function<std::size_t(std::size_t item, flow_control& flow)> run;
  std::size_t turn = 0;  ///< the number of the item that a serial stage takes next
};

template <class In, class Out>
std::vector<Stage> make_filter(filter_mode mode, const auto& body) {
  return {{mode, [body](std::size_t item, flow_control& flow) -> std::size_t {
             if constexpr (std::is_void_v<In>) {
               return body(flow);
             } else if constexpr (std::is_void_v<Out>) {
               body(item);
               return item;
             } else {
               return body(item);
             }
           }}};
}

inline std::vector<Stage> operator&(std::vector<Stage> first, const std::vector<Stage>& then) {
  first.insert(first.end(), then.begin(), then.end());
  return first;
}

/// A thread for each item in flight takes it through every stage.
inline void parallel_pipeline(std::size_t in_flight, std::vector<Stage> stages) {
  std::mutex mutex;
  std::condition_variable changed;
  std::size_t started = 0;
  std::size_t end = SIZE_MAX;
  std::exception_ptr failure;
  const auto carry = [&](std::unique_lock<std::mutex>& lock, std::size_t number) {
    std::size_t item = 0;
    flow_control flow;
    for (Stage& stage : stages) {
      changed.wait(lock, [&] { return number >= end || stage.mode == filter_mode::parallel || stage.turn == number; });
      if (number >= end) return;
      lock.unlock();
      item = stage.run(item, flow);
      lock.lock();
      ++stage.turn;
      if (flow.stopped) end = std::min(end, number);
      changed.notify_all();
    }
  };
  const auto work = [&] {
    std::unique_lock lock{mutex};
    try {
      while (started < end) carry(lock, started++);
    } catch (...) {
      lock.lock();
      failure = std::current_exception();
      end = 0;
      changed.notify_all();
    }
  };
  parallel_for(0, static_cast<int>(in_flight), [&](int /*thread*/) { work(); });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace tbb
