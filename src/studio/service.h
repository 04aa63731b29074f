#pragma once

// The studio behind its page: requests in, messages out. It has no network, disk or threads of its own, so the program
// serves it over HTTP and the static page runs it in workers. web/studio/types.js is the page's side.

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "studio/jobs.h"
#include "studio/uploads.h"

namespace brazier::studio {

/// A request that is being answered. Dropping it cancels the rest.
class Answer {
 public:
  virtual ~Answer() = default;

  /// Sends the next messages: one frame of a preview, or all of anything else. Returns false after the last, and once
  /// it has been cancelled. A question's answer is one "reply". Any std::exception becomes a last message, "problem".
  /// If the request names files that are not kept, the only message is "missing", with their ids: keep them, and ask
  /// again.
  virtual bool step() = 0;
};

/// The page holds all the state, so one service is as good as another that has the same files. Any thread may call.
class Service {
 public:
  explicit Service(Host host);

  /// For what only one host can do, such as saving to a disk. Call it before any request.
  void add_route(const std::string& route, std::function<void(const Job&)> work);

  /// Whether the route may keep a thread for seconds, so that a host should run only a few at once.
  [[nodiscard]] static bool is_long(std::string_view route);

  /// Requests name a file by its id, a hash of its contents. The oldest are forgotten when there are too many.
  void keep_file(const std::string& id, std::string bytes) { uploads_.keep(id, std::move(bytes)); }
  [[nodiscard]] const Uploads& uploads() const { return uploads_; }

  /// No work is done until the first step. The service must outlive the answer.
  [[nodiscard]] std::unique_ptr<Answer> start(std::string route, std::string request, Send send);
  /// Takes every step.
  void answer(std::string route, std::string request, Send send);

 private:
  class Exchange;

  Host host_;
  std::map<std::string, std::function<void(const Job&)>, std::less<>> routes_;
  Uploads uploads_;
  Scenes scenes_;
};

}  // namespace brazier::studio
