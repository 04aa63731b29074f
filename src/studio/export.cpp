#include "io/pipeline/export.h"

#include <fmt/format.h>

#include <deque>

#include "studio/byte_counts.h"
#include "studio/jobs.h"
#include "studio/losses.h"
#include "studio/zip.h"

namespace brazier::studio {
namespace {

const FormatInfo& format_named(const std::string& name) {
  for (const FormatInfo& format : formats()) {
    if (format.name == name) return format;
  }
  throw Error{fmt::format("there is no format \"{}\"", name)};
}

/// A lone file goes to the page as it is written. Several are held, to go as one zip.
class Download final : public Sink {
 public:
  explicit Download(const Channel& channel) : channel_{channel} {}

  std::unique_ptr<SinkFile> add(const std::string& name, const CancelCheck& /*check_cancel*/) override {
    return std::make_unique<File>(*this, files_.emplace_back(MemorySink::Entry{name, {}}));
  }

  void finish(const std::string& name_of_zip) {
    if (files_.size() == 1) return pass_on(files_.front());
    Files all;
    for (MemorySink::Entry& file : files_) all[file.name] = shared(std::move(file.bytes));
    channel_.file(name_of_zip, zip_with({}, all));
  }

 private:
  struct File final : SinkFile {
    File(Download& download, MemorySink::Entry& entry) : download{download}, entry{entry} {}
    void write(std::string_view bytes) override { download.append(entry, bytes); }

    Download& download;
    MemorySink::Entry& entry;
  };

  void append(MemorySink::Entry& file, std::string_view bytes) {
    // The zip is a second copy, and is copied once more on its way. WebAssembly has 2 GB for all that.
    constexpr std::size_t max_held = sizeof(void*) > 4 ? 2'000'000'000 : 500'000'000;
    constexpr std::size_t block = std::size_t{1} << 20;
    if ((held_ += bytes.size()) > max_held) {
      throw Error{
          fmt::format("the files pass {}, which is the most that the studio puts in a zip; the command has no limit",
                      readable_size(max_held))};
    }
    file.bytes += bytes;
    if (files_.size() == 1 && held_ >= block) pass_on(file);
  }

  void pass_on(MemorySink::Entry& file) {
    if (!file.bytes.empty()) channel_.file(file.name, file.bytes);
    file.bytes.clear();
    held_ = 0;
  }

  const Channel& channel_;
  std::deque<MemorySink::Entry> files_;
  std::size_t held_ = 0;
};

/// What is to be written.
struct Order {
  Recipe recipe;
  const FormatInfo* format;
  ExportPlan plan;
};

Order order_in(const Job& job) {
  Order order{job.recipe(), &format_named(job.request.format), {}};
  // The page offers them only with a format that holds them.
  if (!order.format->has_passes) order.recipe.reset("passes");
  if (!job.request.max_bytes.empty()) order.plan.max_bytes = parse_bytes("the size limit", job.request.max_bytes);
  order.plan.warn = [&job](const Warning& warning) { job.channel.warning(warning.text); };
  order.plan.progress = [&job, told = 0.0](double done) mutable {
    job.channel.check();
    if (done >= told + 0.01) job.channel.progress(told = done);
    return true;
  };
  return order;
}

Exported fill(const Order& order, Sink& sink, const Job& job) {
  const std::string name =
      fmt::format("{}{}{}", checked_name(job.request.name), job.request.sequence ? "_%04d" : "", order.format->ending);
  const std::vector<Output> outputs{{name, std::string{order.format->name}}};
  const auto load = [&](const Recipe& recipe, const CancelCheck& /*check_cancel*/) { return job.load(recipe); };
  return export_clip(order.recipe, outputs, order.plan, {load, sink, job.host.threads, job.host.video}).front();
}

/// Null if a browser can show none of them.
const MemorySink::Entry* picture_among(const MemorySink& sink) {
  for (const char* ending : {".png", ".apng", ".gif", ".webp", ".svg", ".webm", ".mp4"}) {
    for (const MemorySink::Entry& file : sink.files) {
      if (file.name.ends_with(ending) && !file.bytes.empty()) return &file;
    }
  }
  return nullptr;
}

/// For a still that looks as the format will.
Order stand_in_for(Order order, Size size) {
  switch (order.format->content) {
    case FormatInfo::Content::shapes:
      order.format = &format_named("svg");
      order.recipe.set("size", fmt::format("[{}, {}]", size.width, size.height));
      break;
    case FormatInfo::Content::field:
      order.format = &format_named("sheet");
      order.recipe.set("sheet.pixels", "heat");
      break;
    case FormatInfo::Content::pixels:
      if (order.format->alpha == FormatInfo::Alpha::none && order.recipe.get("background") == R"("none")")
        order.recipe.set("background", "black");
      order.format = &format_named("png");
      break;
  }
  for (const char* key : {"passes", "sheet.grid", "sheet.size"}) order.recipe.reset(key);
  order.plan.max_bytes = 0;
  order.plan.warn = {};
  return order;
}

}  // namespace

void send_sample(const Job& job) {
  Order order = order_in(job);
  for (const std::string& loss : losses_in(*order.format, order.recipe)) job.channel.warning(loss);
  const Order whole = order;
  order.plan.first_frame = job.request.first % job.scenes.load(reduced(order.recipe, 64), job).recipe.frame_count();
  order.plan.end_frame = order.plan.first_frame + 1;
  order.plan.warn = [&](const Warning& warning) {
    // One frame does not show whether a band is empty all through the clip.
    if (warning.kind != Warning::Kind::empty_band) job.channel.warning(warning.text);
  };

  MemorySink sink;
  Size size = order.recipe.size();
  if (!order.format->is_video || (job.host.video && job.host.writes_video)) {
    try {
      size = fill(order, sink, job).size;
    } catch (const Error&) {
      // Some exports can only be whole, such as a sticker. Any other fault comes up again.
      sink.files.clear();
      size = fill(whole, sink, job).size;
    }
  }
  if (picture_among(sink) == nullptr) {
    sink.files.clear();
    fill(stand_in_for(order, size), sink, job);
  }
  const MemorySink::Entry& picture = *picture_among(sink);
  job.channel.file(picture.name, picture.bytes);
}

void send_export(const Job& job) {
  const Request& request = job.request;
  Download download{job.channel};
  job.channel.exported(fill(order_in(job), download, job));
  download.finish(fmt::format("{}-{}.zip", request.name, request.sequence ? "frames" : request.format));
}

}  // namespace brazier::studio
