// The only file that sees HTTP.

#include "app/studio/server.h"

#include <fmt/format.h>
#include <httplib.h>

#include <charconv>
#include <nlohmann/json.hpp>
#include <semaphore>
#include <utility>

#include "app/signals.h"
#include "app/studio/disk_files.h"
#include "app/studio/kept_work.h"
#include "io/media/system_media.h"
#include "io/path.h"
#include "io/read/byte_reader.h"
#include "io/system/ffmpeg_writer.h"
#include "io/system/tbb_threads.h"
#include "studio/service.h"
#include "studio_files.h"

namespace brazier::app {
namespace {

using Json = nlohmann::json;
using Incoming = httplib::Request;
using Response = httplib::Response;

constexpr const char* loopback = "127.0.0.1";
/// A recipe and the names of its files, however they are escaped.
constexpr std::size_t max_request_bytes = std::size_t{2} << 20;
/// A preview, its draft, a thumbnail and an export.
constexpr int max_jobs = 4;
/// Enough that short requests are answered while every job runs and a browser holds connections in reserve.
constexpr int threads = 12;

namespace status {
constexpr int bad_request = 400;
constexpr int forbidden = 403;
constexpr int not_found = 404;
constexpr int conflict = 409;
constexpr int length_required = 411;
constexpr int too_large = 413;
constexpr int failed = 500;
constexpr int busy = 503;
}  // namespace status

struct Refusal : std::runtime_error {
  Refusal(int status, const std::string& message) : std::runtime_error{message}, status{status} {}

  int status;
};

void send_json(const Json& json, Response& response) {
  // With a charset after its type, httplib does not spend time compressing it.
  response.set_content(json.dump(-1, ' ', false, Json::error_handler_t::replace), "application/json; charset=utf-8");
}

/// A message is the lengths of its head and its body, as two little-endian 32-bit numbers, and then those two.
bool send_message(std::string_view head, std::string_view body, httplib::DataSink& sink) {
  if (signals::stop_requested()) return false;
  if (head.empty()) return sink.is_writable();
  std::string opening;
  for (const std::size_t length : {head.size(), body.size()}) {
    for (int shift = 0; shift < 32; shift += 8) opening += static_cast<char>(length >> shift);
  }
  opening += head;
  return sink.write(opening.data(), opening.size()) && (body.empty() || sink.write(body.data(), body.size()));
}

const char* type_of(std::string_view file) {
  if (file.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (file.ends_with(".css")) return "text/css; charset=utf-8";
  return file.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

std::string_view page_file(std::string_view name) {
  for (const auto& [file, contents] : studio_files) {
    if (file == name) return contents;
  }
  throw Refusal{status::not_found, "the studio has no such page"};
}

void send_page_file(std::string_view name, Response& response) {
  const std::string_view bytes = page_file(name.empty() ? "index.html" : name);
  const auto provide = [bytes](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
    return sink.write(bytes.data() + offset, length);
  };
  response.set_content_provider(bytes.size(), type_of(name), provide);
}

void send_kept(const std::optional<std::string>& bytes, Response& response) {
  if (!bytes) throw Refusal{status::not_found, "the studio has not kept that"};
  response.set_content(*bytes, "application/octet-stream");
}

void answer_failure(const Incoming& request, Response& response, const std::exception_ptr& thrown) {
  const auto answer = [&](int code, const std::exception& problem) {
    response.status = code;
    send_json({{"message", problem.what()}}, response);
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const Refusal& refusal) {
    answer(refusal.status, refusal);
    // A person is reading, as when the tab of an earlier run is reloaded.
    if (refusal.status == status::forbidden && request.get_header_value("Accept").starts_with("text/html"))
      response.set_content(std::string{page_file("refused.html")}, type_of("refused.html"));
  } catch (const studio::MissingUpload& missing) {
    response.status = status::conflict;
    send_json({{"ids", missing.ids}}, response);
  } catch (const Error& error) {
    answer(status::bad_request, error);
  } catch (const std::exception& failure) {
    answer(status::failed, failure);
  }
}

/// Takes as long wherever they differ.
bool is_same_secret(std::string_view given, std::string_view secret) {
  int difference = given.size() == secret.size() ? 0 : 1;
  for (std::size_t i = 0; i < std::min(given.size(), secret.size()); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

/// The listening thread comes here between connections, and when none has come for a while.
class Workers final : public httplib::TaskQueue {
 public:
  explicit Workers(httplib::Server& server) : server_{server} {}

  /// It returns void up to httplib 0.14, and bool since.
  auto enqueue(std::function<void()> connection) -> decltype(std::declval<TaskQueue&>().enqueue({})) override {
    on_idle();
    return pool_.enqueue(std::move(connection));
  }

  void shutdown() override { pool_.shutdown(); }

  void on_idle() override {
    if (signals::stop_requested()) server_.stop();
  }

 private:
  httplib::Server& server_;
  httplib::ThreadPool pool_{threads};
};

class Server final : httplib::Server {
 public:
  Server(const Start& start, const KeptWork& kept) : start_{start}, kept_{kept} {
    new_task_queue = [this] { return new Workers{*this}; };
    set_idle_interval(std::chrono::milliseconds{50});
    set_tcp_nodelay(true);
    // One request to a connection: the unread body of a refused one is never taken for the next.
    set_keep_alive_max_count(1);
    // On a busy machine, a browser may be seconds in using a connection that it has opened.
    set_keep_alive_timeout(5);
    set_payload_max_length(studio::max_file_bytes);
    // By default httplib would share its port with a studio that is already running.
    set_socket_options([](socket_t socket) {
#ifdef _WIN32
      const int option = SO_EXCLUSIVEADDRUSE;  // there, SO_REUSEADDR too would share it
#else
      const int option = SO_REUSEADDR;
#endif
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, option, reinterpret_cast<const char*>(&yes), sizeof yes);
    });
    set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'self'; img-src 'self' blob: data:; media-src blob:; base-uri 'none'; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Referrer-Policy", "same-origin"},
         {"Cache-Control", "no-store"}});
    set_exception_handler(answer_failure);
    set_pre_routing_handler([this](const Incoming& request, Response& /*response*/) {
      check_sender(request);
      check_body(request);
      return HandlerResponse::Unhandled;
    });
    add_routes_for_keeping();
    add_routes_for_command_line();
    add_routes();
  }

  /// 0 is any free port. If it fails, errno says why, and httplib will not try again.
  bool take_port(int port) {
    port_ = port == 0 ? bind_to_any_port(loopback) : bind_to_port(loopback, port) ? port : -1;
    return port_ > 0;
  }

  [[nodiscard]] int port() const { return port_; }

  void run(const std::function<void(const std::string&)>& ready) {
    // httplib's own backlog is 5. A page that is loading opens more connections at once, and would wait a second.
    ::listen(svr_sock_, SOMAXCONN);
    ready(fmt::format("http://{}:{}{}", loopback, port_, root_));
    if (!listen_after_bind() && !signals::stop_requested()) throw IoError{"the studio can take no more connections"};
  }

 private:
  /// The host is checked against a name that another site has pointed here, and the origin against other sites'
  /// scripts.
  void check_sender(const Incoming& request) const {
    const std::string host = request.get_header_value("Host");
    const auto is_host = [&](const char* name) {
      return host == fmt::format("{}:{}", name, port_) || (port_ == 80 && host == name);
    };
    if (!is_host(loopback) && !is_host("localhost")) throw Refusal{status::forbidden, "the Host is not the studio's"};
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
      throw Refusal{status::forbidden, "the Origin is not the studio's"};
    if (!is_same_secret(request.path.substr(0, root_.size()), root_))
      throw Refusal{status::forbidden, "open the whole address that `brazier studio` printed; it is new for each run"};
  }

  /// Only a plain body of a stated length can be judged before it is read.
  void check_body(const Incoming& request) const {
    for (const char* header : {"Transfer-Encoding", "Content-Encoding", "Range"}) {
      if (request.has_header(header)) throw Refusal{status::bad_request, fmt::format("the studio takes no {}", header)};
    }
    if (request.method == "GET" || request.method == "HEAD") return;
    const std::string stated = request.get_header_value("Content-Length");
    std::size_t length = 0;
    if (std::from_chars(stated.data(), stated.data() + stated.size(), length).ec != std::errc{})
      throw Refusal{status::length_required, "the request needs a Content-Length"};
    const bool is_file = request.path.starts_with(root_ + "upload/") || request.path.starts_with(root_ + "work/");
    const std::size_t limit = is_file ? studio::max_file_bytes : max_request_bytes;
    if (length > limit) throw Refusal{status::too_large, too_large("the request", limit).what()};
  }

  void add_routes_for_keeping() {
    const std::string id = "([0-9a-f]{1,64})";
    Get(root_ + "works", [this](const Incoming&, Response& response) { send_json(kept_.summaries(), response); });
    Get(root_ + "work/" + id, [this](const Incoming& request, Response& response) {
      send_kept(kept_.work(request.matches.str(1)), response);
    });
    Get(root_ + "file/" + id, [this](const Incoming& request, Response& response) {
      send_kept(kept_.file(request.matches.str(1)), response);
    });
    Post(root_ + "work/" + id, [this](const Incoming& request, Response&) {
      kept_.keep(request.matches.str(1), request.body, service_.uploads());
    });
    Post(root_ + "forget/" + id, [this](const Incoming& request, Response&) { kept_.forget(request.matches.str(1)); });
  }

  void add_routes_for_command_line() {
    OpenedFile* const opened = start_.opened.get();
    Get(root_ + "opening", [this, opened](const Incoming&, Response& response) {
      send_json({{"run", run_},
                 {"isPlain", start_.is_plain},
                 {"path", opened != nullptr ? name_of(opened->path()) : ""},
                 {"stamp", opened != nullptr ? opened->stamp() : ""}},
                response);
    });
    service_.add_route("start", [this, opened](const studio::Job& job) {
      for (const auto& [path, bytes] : start_.files) job.channel.file(path, *bytes);
      // No other file is without a name.
      if (opened != nullptr && opened->zip()) job.channel.file("", *opened->zip());
      for (const std::string& warning : start_.warnings) job.channel.warning(warning);
      job.channel.beginning(start_.beginning);
    });
    service_.add_route("save", [opened](const studio::Job& job) {
      if (opened == nullptr) throw Error{"the studio was not started on a file"};
      job.channel.saved(opened->save(job.request, job.files.all()));
    });
  }

  void add_routes() {
    Get(root_ + "(.{0,64})",
        [](const Incoming& request, Response& response) { send_page_file(request.matches.str(1), response); });
    Post(root_ + "upload/([0-9a-f]{1,64})",
         [this](const Incoming& request, Response&) { service_.keep_file(request.matches.str(1), request.body); });
    Post(root_ + "([a-z]{1,16})", [this](const Incoming& request, Response& response) {
      stream(request.matches.str(1), request.body, response);
    });
  }

  /// Has the service answer as the response is sent. It is cancelled when the page hangs up or the program is asked to
  /// stop.
  void stream(const std::string& route, const std::string& request, Response& response) {
    const bool is_long = studio::Service::is_long(route);
    if (is_long && !free_jobs_.try_acquire()) throw Refusal{status::busy, "the studio is busy with other work"};
    const auto provide = [this, route, request](std::size_t /*offset*/, httplib::DataSink& sink) {
      bool is_heard = true;
      service_.answer(route, request, [&](std::string_view head, std::string_view body) {
        return is_heard = is_heard && send_message(head, body, sink);
      });
      if (is_heard) sink.done();
      return is_heard;
    };
    response.set_chunked_content_provider("application/octet-stream", provide, [this, is_long](bool /*sent*/) {
      if (is_long) free_jobs_.release();
    });
  }

  const Start& start_;
  const KeptWork& kept_;
  const std::string root_ = '/' + random_word() + '/';
  const std::string run_ = random_word();
  int port_ = 0;
  const TbbThreads cores_{0};
  studio::Service service_{{system_media(), cores_, ffmpeg_encoder()}};
  std::counting_semaphore<max_jobs> free_jobs_{max_jobs};
};

}  // namespace

void serve_studio(const Start& start, int port, const std::function<void(const std::string&)>& ready) {
  const KeptWork kept{state_folder()};
  if (const int last = kept.last_port(); port == 0 && last != 0) {
    if (Server server{start, kept}; server.take_port(last)) return server.run(ready);
  }
  Server server{start, kept};
  if (!server.take_port(port)) {
    throw IoError{fmt::format("cannot listen on {}:{}: {}; leave out --port to take a free one", loopback, port,
                              std::generic_category().message(errno))};
  }
  if (port == 0) kept.note_port(server.port());
  server.run(ready);
}

}  // namespace brazier::app
