#include "io/pipeline/pipeline.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "core/paint/peak_heat.h"

namespace brazier {
namespace {

/// For the frames in flight, however many cores there are.
constexpr std::size_t memory_budget = std::size_t{110} << 20;
/// For a short loop, which the run-in has to simulate anyway.
constexpr double budget_for_loop = 256 << 20;

constexpr int not_shown = -1;

int drawing_at(const Job& job, int frame) {
  const int from_start = frame - job.first_frame;
  return from_start >= 0 && from_start % job.hold == 0 && from_start / job.hold < job.drawings() ? from_start / job.hold
                                                                                                 : not_shown;
}

int end_frame_of(std::span<OutputStream* const> streams) {
  int end = 0;
  for (const OutputStream* stream : streams) end = std::max(end, stream->job.end_frame);
  return end;
}

/// A simulation's checkpoint, for as long as what it refers to lasts.
class Watch {
 public:
  Watch(Simulation& simulation, Checkpoint checkpoint) : simulation_{&simulation} {
    simulation.watch(std::move(checkpoint));
  }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() { simulation_->watch({}); }

 private:
  Simulation* simulation_;
};

/// One for each layer.
std::vector<PeakHeat> peaks_for(const OutputStream& stream) {
  using Content = FormatInfo::Content;
  const Content content = stream.format.info.content;
  std::vector<PeakHeat> peaks;
  peaks.reserve(stream.picture.layers.size());
  for (const Picture::Layer& layer : stream.picture.layers) {
    const bool shows_bands =
        content == Content::shapes || (content == Content::pixels && layer.look.style == Style::bands);
    peaks.emplace_back(layer.recipe, layer.look, shows_bands);
  }
  return peaks;
}

void add_frame(std::vector<PeakHeat>& peaks, const Frame& frame) {
  for (std::size_t layer = 0; layer < peaks.size(); ++layer) peaks[layer].add(frame.layers[layer]);
}

void add_warnings(const std::vector<PeakHeat>& peaks, const OutputStream& stream, std::vector<std::string>& warnings) {
  for (const PeakHeat& peak : peaks) {
    std::string warning = peak.warning(stream.job.frames() == stream.picture.clock.frames);
    if (!warning.empty()) warnings.push_back(std::move(warning));
  }
}

std::size_t frames_in_flight(std::span<OutputStream* const> streams, int cores) {
  std::size_t bytes_a_pixel = 0;
  for (const OutputStream* stream : streams) bytes_a_pixel += stream->writer->bytes_a_pixel();
  const std::size_t affordable = memory_budget / (bytes_a_pixel * area(streams.front()->picture.size));
  return cores == 1 ? 1 : std::clamp<std::size_t>(affordable, 2, std::size_t{2} * cores);
}

struct Slot {
  explicit Slot(std::span<OutputStream* const> streams) {
    for (const OutputStream* stream : streams) outputs.emplace_back(stream->picture, frame);
  }

  Frame frame;
  std::vector<OutputFrame> outputs;  ///< one for each stream
};

}  // namespace

OutputStream::OutputStream(const Format& format, Job job, const Fuel& fuel, const ExportHost& host,
                           Destination::Mode mode, CancelCheck check_cancel)
    : format{format},
      job{std::move(job)},
      picture{this->job.recipe, fuel},
      destination{mode, std::move(check_cancel)},
      writer{format.make({this->job, picture, fuel, destination, host.threads, host.video})} {}

double run_in(Simulation& simulation, std::span<OutputStream* const> streams, const Threads& threads,
              const std::function<void(double)>& progress) {
  const int frames = streams.front()->picture.clock.frames;
  const bool wants_most = std::any_of(streams.begin(), streams.end(),
                                      [&](const OutputStream* stream) { return 2 * stream->job.frames() > frames; });
  if (wants_most) simulation.keep_loop(budget_for_loop);

  // A frame that is painted and written too takes about twice as long.
  const double expected = simulation.run_in_frames();
  const double share =
      expected / (expected + 2.0 * static_cast<double>(simulation.layer_count()) * end_frame_of(streams));
  double done = 0;
  const Watch watch{simulation, [&](double more) {
                      done += more;
                      // The length of a run-in is found as it goes, so its end is only ever approached.
                      progress(expected > 0 ? share * std::tanh(done / expected) : 0);
                    }};
  // It holds for the frames too, where an engine may be far slower than painting and encoding.
  simulation.share_work(threads);
  simulation.seek(0);
  return share;
}

std::vector<std::string> run_pipeline(Simulation& simulation, std::span<OutputStream* const> streams,
                                      const Threads& threads, const std::function<void(double)>& progress) {
  int first = INT32_MAX;
  for (const OutputStream* stream : streams) first = std::min(first, stream->job.first_frame);
  const int end = end_frame_of(streams);
  const std::size_t in_flight = frames_in_flight(streams, threads.count());
  std::deque<Slot> slots;
  while (slots.size() < in_flight) slots.emplace_back(streams);

  std::vector<std::vector<PeakHeat>> peaks;
  peaks.reserve(streams.size());
  for (const OutputStream* stream : streams) peaks.push_back(peaks_for(*stream));

  int frame = first;
  // Frames before the first are simulated too, so they count towards the whole, by the steps that they take.
  double done = 0;
  const Watch watch{simulation, [&](double frames) {
                      done = std::min<double>(done + frames / static_cast<double>(simulation.layer_count()), frame - 1);
                      progress(std::max(done, 0.0) / end);
                    }};
  const auto simulate = [&](std::size_t index) {
    while (frame < end) {
      const int number = frame++;
      simulation.seek(number);
      done = number;
      progress(done / end);
      if (std::all_of(streams.begin(), streams.end(),
                      [&](auto* stream) { return drawing_at(stream->job, number) == not_shown; }))
        continue;
      Slot& slot = slots[index];
      simulation.capture(slot.frame);
      for (std::size_t i = 0; i < streams.size(); ++i) {
        slot.outputs[i].drawing = drawing_at(streams[i]->job, number);
        if (slot.outputs[i].drawing != not_shown) add_frame(peaks[i], slot.frame);
      }
      return true;
    }
    return false;
  };
  const auto for_each_stream = [&](auto act) {
    return [&, act](std::size_t index) {
      for (std::size_t i = 0; i < streams.size(); ++i) {
        OutputFrame& output = slots[index].outputs[i];
        if (output.drawing != not_shown) std::invoke(act, *streams[i]->writer, output);
      }
    };
  };
  threads.run(in_flight, {simulate, for_each_stream(&Writer::encode), for_each_stream(&Writer::write)});
  for (OutputStream* stream : streams) {
    stream->writer->finish();
    stream->destination.close();
  }
  std::vector<std::string> warnings;
  for (std::size_t i = 0; i < streams.size(); ++i) add_warnings(peaks[i], *streams[i], warnings);
  return warnings;
}

}  // namespace brazier
