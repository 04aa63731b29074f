#include "studio/service.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <new>

#include "io/read/scene_loader.h"

namespace brazier::studio {
namespace {

struct Route {
  std::string_view name;
  void (*work)(const Job&);
  bool is_long = false;
};

constexpr std::array built_in_routes{
    Route{"catalog", [](const Job& job) { job.channel.catalog(); }},
    Route{"read", send_reading},
    Route{"value", send_value},
    Route{"stops", send_stops},
    Route{"settings", send_settings},
    Route{"apply", send_applied},
    Route{"fires", send_fires},
    Route{"follow", send_following},
    Route{"check", send_check},
    Route{"place", send_placing},
    Route{"frames", send_frames, true},
    Route{"sample", send_sample, true},
    Route{"export", send_export, true},
    Route{"pack", send_packed, true},
    Route{"unpack", send_unpacked, true},
};

}  // namespace

Recipe Job::recipe() const { return scenes.follow(Recipe::parse(request.toml), *this); }

Scene Job::load(const Recipe& recipe) const {
  return load_scene(scenes.follow(recipe, *this), files.source(), host.media, [this] { channel.check(); });
}

class Service::Exchange final : public Answer {
 public:
  Exchange(Service& service, std::string route, std::string json, Send send)
      : service_{service}, route_{std::move(route)}, json_{std::move(json)}, send_{std::move(send)} {}

  bool step() override try { return step_or_tell_why_not(); } catch (const Cancelled&) {
    return false;
  }

 private:
  bool step_or_tell_why_not() {
    try {
      if (!next_) begin();
      return next_ && next_();
    } catch (const Cancelled&) {
      throw;
    } catch (const MissingUpload& missing) {
      channel_.missing(missing.ids);
    } catch (const Error& error) {
      channel_.problem(error);
    } catch (const std::bad_alloc&) {
      channel_.problem(Error{"there is not enough memory; try a smaller size or a shorter clip"});
    } catch (const std::exception& failure) {
      channel_.problem(Error{failure.what()});
    }
    return false;
  }

  void begin() {
    const auto route = service_.routes_.find(route_);
    if (route == service_.routes_.end()) throw Error{fmt::format("the studio takes no request \"{}\"", route_)};
    const Request request = parse_request(json_);
    const FileSet files{service_.uploads_.with_ids(request.files)};
    route->second({request, files, channel_, service_.host_, service_.uploads_, service_.scenes_, next_});
  }

  Service& service_;
  std::string route_;
  std::string json_;
  Send send_;
  Channel channel_{send_};
  std::function<bool()> next_;
};

Service::Service(Host host) : host_{std::move(host)} {
  for (const Route& route : built_in_routes) routes_.emplace(route.name, route.work);
}

void Service::add_route(const std::string& route, std::function<void(const Job&)> work) {
  routes_.emplace(route, std::move(work));
}

bool Service::is_long(std::string_view route) {
  return std::any_of(built_in_routes.begin(), built_in_routes.end(),
                     [&](const Route& one) { return one.name == route && one.is_long; });
}

std::unique_ptr<Answer> Service::start(std::string route, std::string request, Send send) {
  return std::make_unique<Exchange>(*this, std::move(route), std::move(request), std::move(send));
}

void Service::answer(std::string route, std::string request, Send send) {
  for (Exchange exchange{*this, std::move(route), std::move(request), std::move(send)}; exchange.step();) continue;
}

}  // namespace brazier::studio
