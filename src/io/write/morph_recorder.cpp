#include "io/write/morph_recorder.h"

#include <fmt/format.h>

#include <atomic>

#include "core/engines/clip_keys.h"
#include "core/keys/words.h"
#include "core/trace/vector_keys.h"

namespace brazier {
namespace {

/// Keyframes may have this many times the vertices of the drawings: they save each drawing's wrapping, and are
/// smoother.
constexpr double dearest_morph = 1.1;
/// In one band of one frame. Following them takes the square of their number.
constexpr std::size_t most_rings = 200;
/// In canvas heights a second, which few flames pass.
constexpr double fastest_flame = 2;

}  // namespace

MorphRecorder::MorphRecorder(const WriterContext& context)
    : job_{context.job},
      picture_{context.picture},
      check_cancel_{context.destination.check_cancel()},
      threads_{context.threads},
      is_on_{VectorKeys{job_.recipe}.morph},
      frames_(picture_.bands.size()),
      morphs_(picture_.bands.size()) {}

std::size_t MorphRecorder::add(OutputFrame& frame) {
  std::size_t bytes = 0;
  for (std::size_t band = 0; band < frame.outlines.size(); ++band) {
    for (const Outline& outline : frame.outlines[band]) bytes += outline.bytes();
    frames_[band].push_back(std::move(frame.outlines[band]));
  }
  return bytes;
}

void MorphRecorder::finish(VertexCount count) {
  if (!is_on_) return;
  std::vector<float> times;
  times.reserve(job_.drawings() + 1);
  for (int drawing = 0; drawing < job_.drawings(); ++drawing)
    times.push_back(static_cast<float>(job_.start_of(drawing)));
  if (picture_.clock.loop && job_.frames() == picture_.clock.frames && ClipKeys{job_.recipe}.repeat) {
    times.push_back(static_cast<float>(job_.frames()));
    for (std::vector<Outlines>& frames : frames_) frames.push_back(Outlines{frames.front()});
  }
  for (const Part& part : parts_of(picture_)) {
    if (!is_too_busy(part) && morph(part, times, count)) continue;
    std::fill(&morphs_[part.first_band], &morphs_[part.end_band - 1] + 1, std::nullopt);
    if (picture_.bands[part.first_band].role == Picture::Role::fuel) continue;
    const std::string& name = picture_.layers[part.layer].name;
    job_.warn(
        fmt::format("{} has a drawing for each frame{}, as the outlines change too much between frames to morph; "
                    "a higher fps or vector.tolerance helps, and so do calmer flames",
                    job_.path, name.empty() ? "" : " of the layer " + in_quotes(name)));
  }
}

bool MorphRecorder::is_too_busy(const Part& part) const {
  const auto is_crowded = [](const Outlines& outlines) { return outlines.size() > most_rings; };
  for (std::size_t band = part.first_band; band < part.end_band; ++band) {
    if (std::any_of(frames_[band].begin(), frames_[band].end(), is_crowded)) return true;
  }
  return false;
}

bool MorphRecorder::morph(const Part& part, std::span<const float> times, VertexCount count) {
  std::size_t drawn = 0;
  for (std::size_t band = part.first_band; band < part.end_band; ++band) {
    for (const Outlines& outlines : frames_[band]) {
      for (const Outline& outline : outlines) drawn += outline.drawing.vertices();
    }
  }
  const auto budget = static_cast<std::size_t>(dearest_morph * static_cast<double>(drawn));
  std::atomic<std::size_t> spent = 0;
  const VectorKeys keys{job_.recipe};
  threads_.for_each(static_cast<int>(part.end_band - part.first_band), [&](int index) {
    const std::size_t band = part.first_band + index;
    const bool is_fuel = picture_.bands[band].role == Picture::Role::fuel;
    const BandClip clip{frames_[band], times, static_cast<float>(is_fuel ? keys.fuel_tolerance() : keys.tolerance),
                        picture_.size,
                        static_cast<float>(fastest_flame * picture_.size.height * picture_.clock.seconds(1))};
    morphs_[band] = morph_band(clip, [&](std::size_t vertices) {
      check_cancel_();
      return (spent += vertices) <= budget;
    });
  });
  if (spent > budget || count == nullptr) return spent <= budget;
  std::size_t written = 0;
  for (std::size_t band = part.first_band; band < part.end_band; ++band) written += count(*morphs_of(band));
  return written <= budget;
}

}  // namespace brazier
