// The studio's service, as src/service.js calls it. It answers one request at a time.

#include <array>
#include <memory>
#include <string>

#include "browser.h"
#include "browser_media.h"
#include "frame_sender.h"
#include "studio/service.h"

#define FOR_WORKER(name) __attribute__((export_name(#name))) page_##name

namespace brazier::page {
namespace {

studio::Service& service() {
  static const Threads this_one;
  static studio::Service service{{browser_media(), this_one, make_frame_sender}};
  return service;
}

std::array<std::string, 2> arguments;
std::unique_ptr<studio::Answer> answer;

}  // namespace

extern "C" {

/// Where to put an argument of the next call.
char* FOR_WORKER(argument)(int index, std::size_t length) {
  arguments.at(index).resize(length);
  return arguments.at(index).data();
}

/// Takes an id and the bytes.
void FOR_WORKER(keep_file)() { service().keep_file(arguments[0], std::move(arguments[1])); }

/// Takes a route and the request.
void FOR_WORKER(start)() { answer = service().start(std::move(arguments[0]), std::move(arguments[1]), tell); }

bool FOR_WORKER(step)() { return answer->step(); }

void FOR_WORKER(stop)() { answer.reset(); }
}

}  // namespace brazier::page
