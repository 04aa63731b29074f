#include "io/pipeline/export.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "brazier/catalog.h"
#include "core/keys/layers.h"
#include "core/scene/scene_keys.h"
#include "io/numbering.h"
#include "io/path.h"
#include "io/pipeline/pipeline.h"
#include "io/write/vector_limits.h"

namespace brazier {
namespace {

/// Equal for recipes that one simulation can serve: formats adapt the look freely, and the fire itself rarely.
std::string identity_of_fire(const Recipe& recipe) {
  std::string identity;
  for (const Recipe& layer : layers_of(recipe)) {
    for (const Key& key : keys()) {
      if (key.affects > Key::Affects::field) continue;
      identity += layer.get(key.name) + (key.animates ? layer.get("animate." + key.name) : "") + '\n';
    }
  }
  return identity;
}

void check_sequence(const FormatInfo& format, const Job& job) {
  if (!format.has_sequences) {
    throw Error{
        fmt::format("{} asks for numbered frames, but {} holds the whole clip in one file; take the number out "
                    "of the name, or write the frames as .png, .exr or .svg",
                    job.path, format.title)};
  }
  if (job.max_bytes > 0) throw Error{job.path + " is a sequence, which cannot be made to fit a number of bytes"};
}

/// With several outputs, the passes go to those that hold them.
void require_home_for_passes(const Recipe& recipe, std::span<const Output> outputs) {
  const auto holds_passes = [](const Output& output) { return format_of(output).info.has_passes; };
  if (SceneKeys{recipe}.passes.list().empty() || outputs.empty() ||
      std::any_of(outputs.begin(), outputs.end(), holds_passes))
    return;
  throw key_error(recipe, "passes",
                  fmt::format("{} cannot hold them; write a .sheet.png, a .tres or an .exr, or set passes = []",
                              outputs.front().path));
}

bool has_idle_grid(const Recipe& recipe, std::span<const Output> outputs) {
  const auto is_sheet = [](const Output& output) {
    return format_of(output).info.tables.find("sheet") != std::string_view::npos;
  };
  const Entries& entries = Entries::of(recipe);
  return (entries.find("sheet.grid") != nullptr || entries.find("sheet.size") != nullptr) &&
         std::none_of(outputs.begin(), outputs.end(), is_sheet);
}

/// These exist only in pixels.
void warn_of_lost_scene(const Job& job) {
  const SceneKeys scene{job.recipe};
  const double automatic = scene.backdrop.empty() ? 0 : 1;
  std::vector<std::string_view> lost;
  if (!scene.backdrop.empty()) lost.emplace_back("the backdrop");
  constexpr double faint = 0.15;  // nobody misses it on flat bands
  if (scene.light.value_or(automatic) > faint) lost.emplace_back("the firelight");
  if (scene.haze.value_or(automatic) > 0) lost.emplace_back("the haze");
  if (lost.empty()) return;
  const std::string_view last = lost.back();
  lost.pop_back();
  job.warn(fmt::format("{} leaves out {}{}{}, which only pictures and video hold", job.path, fmt::join(lost, ", "),
                       lost.empty() ? "" : " and ", last));
}

class Export {
 public:
  Export(const Recipe& recipe, const ExportPlan& plan, const ExportHost& host) : plan_{plan}, host_{host} {
    // Loading may add to the recipe, as it does the duration that a moving fuel needs.
    Scene scene = host_.load(recipe, check_cancel());
    recipe_ = scene.recipe;
    sources_.emplace(identity_of_fire(recipe_), std::move(scene));
  }

  std::vector<Exported> run(std::span<const Output> outputs) {
    require_home_for_passes(recipe_, outputs);
    if (has_idle_grid(recipe_, outputs))
      warn(Warning::Kind::format, "sheet.grid and sheet.size are for sprite sheets; for one, write NAME.sheet.png");
    std::vector<std::pair<const Format*, Job>> jobs;
    for (const Output& output : outputs) jobs.emplace_back(&format_of(output), job_for(output));
    std::deque<OutputStream> streams;
    for (auto& [format, job] : jobs) {
      if (job.max_bytes > 0) job = fitted(*format, job);
      Source& source = source_for(job.recipe);
      source.streams.push_back(&streams.emplace_back(*format, job, source.scene.fuel, host_,
                                                     Destination::Mode{&host_.sink}, check_cancel()));
    }
    refuse_shared_names(streams);
    for (const OutputStream& stream : streams) source_for(stream.job.recipe).simulation();
    double done = done_;
    const double share_of_stream = (1 - done) / static_cast<double>(streams.size());
    for (auto& [identity, source] : sources_) {
      const double share = share_of_stream * static_cast<double>(source.streams.size());
      if (share == 0) continue;
      const auto progress = [&](double part, double /*of_clip*/) { report(done + share * part); };
      for (const std::string& band : render(source, source.streams, progress)) warn(Warning::Kind::empty_band, band);
      done += share;
    }
    report(1);
    std::vector<Exported> results;
    results.reserve(streams.size());
    for (const OutputStream& stream : streams) {
      warn_of_old_tail(stream.job);
      results.push_back(
          {stream.destination.names(), stream.destination.bytes(), stream.picture.size, stream.job.drawings()});
      stream.writer->describe(results.back());
    }
    return results;
  }

 private:
  struct Source {
    explicit Source(Scene loaded) : scene{std::move(loaded)} {}

    /// Making it checks the recipe. It is made late, so that a refusal of the outputs need not wait for its memory.
    Simulation& simulation() { return made ? *made : made.emplace(scene.recipe, scene.fuel); }

    Scene scene;
    std::optional<Simulation> made;
    std::vector<OutputStream*> streams;
  };

  Source& source_for(const Recipe& recipe) {
    const std::string identity = identity_of_fire(recipe);
    const auto known = sources_.find(identity);
    return (known != sources_.end() ? known : sources_.emplace(identity, host_.load(recipe, check_cancel())).first)
        ->second;
  }

  Job job_for(const Output& output) {
    const Format& format = format_of(output);
    host_.sink.check(output.path);
    const int frames = recipe_.frame_count();
    Job job{recipe_,
            output.path,
            plan_.first_frame,
            plan_.end_frame.value_or(frames),
            1,
            plan_.max_bytes,
            [this](const std::string& message) { warn(Warning::Kind::format, message); }};
    if (job.first_frame < 0 || job.first_frame >= job.end_frame || job.end_frame > frames) {
      throw Error{fmt::format(
          "frames {}:{} are not a part of the clip, which is 0:{}; the second number is the first frame left out",
          job.first_frame, job.end_frame, frames)};
    }
    if (job.max_bytes > 0 && format.reductions == nullptr) {
      throw Error{fmt::format("{} cannot be made to fit a number of bytes: the format {} has nothing to give up",
                              job.path, format.info.name)};
    }
    if (Numbering::in(job.path)) check_sequence(format.info, job);
    if (format.adapt != nullptr) format.adapt(job);
    if (format.info.content == FormatInfo::Content::shapes) leave_out_fine_detail(job);
    if (format.info.content != FormatInfo::Content::pixels) warn_of_lost_scene(job);
    return job;
  }

  /// The job itself if it fits, or else the mildest of its format's reductions that does.
  Job fitted(const Format& format, const Job& job) {
    const auto is_too_large = [&](const Job& tried) {
      return trial(format, tried, job.max_bytes).bytes > job.max_bytes;
    };
    if (!is_too_large(job)) return job;
    const std::vector<Reduction> reductions = format.reductions(job);
    refuse_unless_fits(format, reductions.empty() ? job : reductions.back().job);
    const auto chosen = std::partition_point(reductions.begin(), reductions.end() - 1,
                                             [&](const Reduction& reduction) { return is_too_large(reduction.job); });
    warn(Warning::Kind::sacrifice,
         fmt::format("to fit in {} bytes, {} has {}", job.max_bytes, job.path, chosen->sacrifice));
    return chosen->job;
  }

  void refuse_unless_fits(const Format& format, const Job& simplest) {
    // A clip no larger than a sticker is tried to its end, to tell what limit would do.
    constexpr std::size_t pixels_of_sticker = std::size_t{512} * 512 * 180;
    const bool is_short = area(simplest.recipe.size()) * simplest.frames() <= pixels_of_sticker;
    const auto [bytes, done] = trial(format, simplest, is_short ? UINT64_MAX : simplest.max_bytes);
    if (bytes <= simplest.max_bytes) return;
    throw Error{fmt::format(
        "{} cannot fit in {} bytes: {}; make it shorter or smaller", simplest.path, simplest.max_bytes,
        is_short ? fmt::format("the smallest it gets is {}", bytes)
                 : fmt::format("even at its simplest, the first {}% of the clip takes more", std::ceil(100 * done)))};
  }

  struct Trial {
    std::uint64_t bytes = UINT64_MAX;  ///< unless it was written to its end
    double done = 0;                   ///< the share of the clip that it got to
  };

  /// Writes to nowhere, and stops when it passes the limit.
  Trial trial(const Format& format, Job job, std::uint64_t limit) {
    job.warn = [](const std::string& /*of a trial*/) {};
    Source& source = source_for(job.recipe);
    const double one_drawing = static_cast<double>(job.hold) / job.frames();
    // How many trials there will be is not known, so each is given a share of the progress that is left.
    const double start = done_;
    const double end = mix(start, 1.0, 0.2);
    Trial result;
    try {
      OutputStream stream{format,        std::move(job), source.scene.fuel, host_, Destination::Mode{nullptr, limit},
                          check_cancel()};
      render(source, std::array{&stream}, [&](double part, double of_clip) {
        result.done = std::min(1.0, of_clip + one_drawing);
        report(mix(start, end, part));
      });
      result.bytes = stream.destination.bytes();
    } catch (const PastLimit&) {
      // The result says so.
    }
    report(end);
    return result;
  }

  /// `progress` is told the share of the work that is done, run-in included, and the share of the clip. Returns as
  /// run_pipeline() does.
  std::vector<std::string> render(Source& source, std::span<OutputStream* const> streams,
                                  const std::function<void(double, double)>& progress) {
    for (const std::string& warning : source.scene.warnings) warn(Warning::Kind::fire, warning);
    const double run_in_share =
        run_in(source.simulation(), streams, host_.threads, [&](double part) { progress(part, 0); });
    for (const std::string& warning : source.simulation().warnings()) warn(Warning::Kind::fire, warning);
    return run_pipeline(source.simulation(), streams, host_.threads,
                        [&](double part) { progress(mix(run_in_share, 1.0, part), part); });
  }

  static void refuse_shared_names(const std::deque<OutputStream>& streams) {
    std::map<std::string, std::pair<const Format*, const File*>> taken;
    for (const OutputStream& stream : streams) {
      for (const File& file : stream.destination.files()) {
        const auto [first, is_new] = taken.try_emplace(file.identity(), &stream.format, &file);
        if (is_new) continue;
        const auto [format, other] = first->second;
        const bool is_alias = path_of(file.name()).filename() != path_of(other->name()).filename();
        if (!is_alias && (format->includes == &stream.format || stream.format.includes == format)) continue;
        throw Error{fmt::format("two outputs would both write {}{}; give each a name of its own", file.name(),
                                is_alias ? ", which is the same file as " + other->name() : "")};
      }
    }
  }

  /// Whatever reads the sequence would play them too. They are not ours to delete.
  void warn_of_old_tail(const Job& job) {
    const std::optional<Numbering> numbering = Numbering::in(job.path);
    if (!numbering) return;
    const int first = job.recipe.frame_count();
    int end = first;
    while (host_.sink.holds(numbering->name(end))) ++end;
    if (end == first) return;
    const bool is_one = end == first + 1;
    warn(
        Warning::Kind::format,
        fmt::format("{}{} left from a longer sequence, and will play after this one; delete {}", numbering->name(first),
                    is_one ? " is" : fmt::format(" to {} are", numbering->name(end - 1)), is_one ? "it" : "them"));
  }

  /// Lets the caller cancel while nothing moves.
  CancelCheck check_cancel() {
    return [this] { report(done_); };
  }

  void report(double done) {
    done_ = done;
    const std::scoped_lock lock{monitor_mutex_};
    if (plan_.progress && !plan_.progress(done)) throw Cancelled{};
  }

  void warn(Warning::Kind kind, const std::string& message) {
    const std::scoped_lock lock{monitor_mutex_};
    if (plan_.warn && warned_.insert(message).second) plan_.warn({kind, message});
  }

  const ExportPlan& plan_;
  const ExportHost& host_;
  std::map<std::string, Source> sources_;
  std::atomic<double> done_ = 0;
  std::mutex monitor_mutex_;
  std::set<std::string> warned_;
  Recipe recipe_;
};

}  // namespace

std::vector<Exported> export_clip(const Recipe& recipe, std::span<const Output> outputs, const ExportPlan& plan,
                                  const ExportHost& host) {
  return Export{recipe, plan, host}.run(outputs);
}

}  // namespace brazier
