#include <fmt/format.h>

#include <cmath>

#include "core/recipe/ass_keys.h"
#include "io/write/ass_drawing.h"
#include "io/write/cels.h"
#include "io/write/held_size.h"
#include "io/write/vector_limits.h"
#include "io/write/vector_reductions.h"

namespace brazier {
namespace {

/// An event for each band of each drawing. The format has no loops, so the drawings are kept and written again.
class AssWriter final : public Writer {
 public:
  explicit AssWriter(const WriterContext& context)
      : job_{context.job},
        picture_{context.picture},
        destination_{context.destination},
        keys_{job_.recipe},
        clock_{job_.recipe},
        pen_{job_.recipe, picture_, {}},
        video_{keys_.video_size.value_or(picture_.size)},
        corner_{keys_.position.value_or(Pair{std::floor((video_.width - picture_.size.width) / 2.0),
                                             std::floor((video_.height - picture_.size.height) / 2.0)})},
        first_frame_{clock_.first_frame_from(std::llround(keys_.start * 1000))},
        held_{job_},
        bands_(picture_.bands.size()),
        file_{context.destination.open(job_.path)} {}

  void encode(OutputFrame& frame) const override { frame.trace(); }

  void write(OutputFrame& frame) override {
    std::size_t bytes = 0;
    for (std::size_t band = 0; band < bands_.size(); ++band)
      bytes += bands_[band].add(pen_.draw(frame.shapes, band, corner_));
    held_.add(bytes);
    if (!keys_.duration) file_.expect(held_.total());  // a duration may leave drawings out
  }

  void finish() override {
    write_header();
    const double rate = picture_.clock.rate.per_second();
    const int frames =
        keys_.duration ? std::max(1, static_cast<int>(std::lround(*keys_.duration * rate))) : job_.frames();
    if (picture_.background.a > 0) write_event(0, 0, frames, pen_.fill(picture_.background, corner_));
    std::vector<int> shown_since(bands_.size());
    for (int frame = 0, index = 0; frame < frames;) {
      const int end = std::min(frames, frame + job_.start_of(index + 1) - job_.start_of(index));
      const int next = (index + 1) % job_.drawings();
      for (std::size_t band = 0; band < bands_.size(); ++band) {
        // One event shows fuel for as long as it stands still. It comes after the flames that it covers.
        const std::string& text = bands_[band].at(index);
        const bool is_held =
            picture_.bands[band].role == Picture::Role::fuel && end < frames && bands_[band].at(next) == text;
        if (!is_held) write_event(picture_.bands[band].layer, std::exchange(shown_since[band], end), end, text);
      }
      frame = end;
      index = next;
      destination_.check_cancel()();
    }
  }

 private:
  void write_header() {
    file_.write(fmt::format(
        "[Script Info]\nScriptType: v4.00+\nPlayResX: {0}\nPlayResY: {1}\nLayoutResX: {0}\nLayoutResY: {1}\n"
        "ScaledBorderAndShadow: yes\nYCbCr Matrix: None\n\n[V4+ Styles]\nFormat: {2}\n{3}\n\n[Events]\nFormat: {4}\n",
        video_.width, video_.height, ass_style_columns, plain_ass_style(ass_clip_style, ass_style_columns),
        ass_event_columns));
  }

  /// Each of the picture's layers has one of the script's, as fuel that is held is written after flames in front of it.
  void write_event(std::size_t layer, int frame, int end_frame, const std::string& text) {
    if (text.empty()) return;
    const auto time = [&](int at) { return ass_time(clock_.centiseconds_before(first_frame_ + at)); };
    file_.write(fmt::format("Dialogue: {},{},{},{},,0,0,0,,{}\n", keys_.layer + layer, time(frame), time(end_frame),
                            ass_clip_style, text));
  }

  const Job& job_;
  const Picture& picture_;
  const Destination& destination_;
  AssKeys keys_;
  AssClock clock_;
  AssPen pen_;
  Size video_;
  Pair corner_;
  std::int64_t first_frame_;  ///< of the video
  HeldSize held_;
  std::vector<Cels> bands_;
  File& file_;
};

void adapt_to_ass(Job& job) {
  job.recipe.set("vector.morph", "false");  // subtitles have no keyframes for drawings
  check_vector_limits(job, false);
}

}  // namespace

extern const Format ass_format{{"ass", ".ass", "Subtitle drawings, ready to paste into a script", "Subtitles", "Vector",
                                "vector ass", FormatInfo::Content::shapes},
                               make_writer<AssWriter>,
                               adapt_to_ass,
                               vector_reductions};

}  // namespace brazier
