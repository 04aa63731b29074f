#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "core/engines/clip_keys.h"
#include "io/read/resample.h"
#include "io/write/compressor.h"
#include "io/write/lottie_writer.h"
#include "io/write/vector_limits.h"
#include "io/write/vector_reductions.h"

namespace brazier {
namespace {

// Telegram's rules for an animated sticker.
constexpr Size sticker_size{512, 512};
constexpr FrameRate sticker_rate{60, 1};
constexpr double most_seconds = 3;
constexpr std::uint64_t most_bytes = 64'000;
constexpr std::size_t most_unpacked_bytes = std::size_t{2} << 20;

/// The slowest levels gain a few percent, which go to the flames.
std::string gzip(std::string_view bytes, int level) {
  const Compressor compressor = compressor_of(level);
  std::string packed(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()), '\0');
  packed.resize(libdeflate_gzip_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
  return packed;
}

class TgsWriter final : public LottieWriter {
 public:
  explicit TgsWriter(const WriterContext& context)
      : LottieWriter{context, sticker_rate, sticker_size, true},
        job_{context.job},
        picture_{context.picture},
        file_{context.destination.open(context.job.path)} {}

  void write(OutputFrame& frame) override {
    const auto [width, height] = picture_.size;
    for (std::size_t i = 0; i < picture_.bands.size(); ++i) {
      if (picture_.bands[i].role == Picture::Role::fuel) continue;
      // An outline that the canvas cuts has a straight segment along that edge.
      for (const Segment& segment : frame.shapes.bands[i].segments) {
        const auto runs_along = [&](float Point::*axis, int edge) {
          return segment.control1.*axis == static_cast<float>(edge) && segment.end.*axis == static_cast<float>(edge);
        };
        if (runs_along(&Point::y, 0)) cut_edges_.insert("top");
        if (runs_along(&Point::y, height)) cut_edges_.insert("bottom");
        if (runs_along(&Point::x, 0)) cut_edges_.insert("left");
        if (runs_along(&Point::x, width)) cut_edges_.insert("right");
      }
    }
    LottieWriter::write(frame);
  }

  void finish() override {
    std::string json;
    print([&](std::string_view text) { json += text; });
    // Telegram Desktop refuses what unpacks to more than its limit. Left uncompressed, that cannot pass for a fit.
    file_.write(gzip(json, json.size() <= most_unpacked_bytes ? 10 : 0));
    if (cut_edges_.empty()) return;
    job_.warn(
        fmt::format("the canvas cuts the flames of {} ({}), and Telegram forbids objects that leave it; make the fuel "
                    "smaller or the flames lower, or start from the preset sticker",
                    job_.path, fmt::join(cut_edges_, ", ")));
  }

 private:
  const Job& job_;
  const Picture& picture_;
  File& file_;
  std::set<std::string_view> cut_edges_;
};

/// A slower rate is kept, since the sticker can show each drawing for several of its own frames.
void adapt_to_tgs(Job& job) {
  if (job.frames() != job.recipe.frame_count()) {
    throw Error{
        fmt::format("{} cannot be a part of the clip, since a sticker must loop; set its duration instead", job.path)};
  }
  const ClipKeys clip{job.recipe};
  std::vector<std::string> changes;
  if (clip.size != sticker_size) {
    const Size fitted = with_longer_side(pair_of(clip.size), sticker_size.width);
    job.recipe.set("size", fmt::format("[{}, {}]", fitted.width, fitted.height));
    const std::string picture = fmt::format(", with the picture at {}x{} in its middle", fitted.width, fitted.height);
    changes.push_back(
        fmt::format("is {}x{}{}", sticker_size.width, sticker_size.height, fitted == sticker_size ? "" : picture));
  }
  if (clip.fps.per_second() > sticker_rate.per_second()) {
    job.recipe.set("fps", std::to_string(sticker_rate.numerator));
    changes.push_back(fmt::format("has {} frames a second", sticker_rate.numerator));
  }
  const double rate = job.recipe.frame_rate().per_second();
  const double most_frames = std::floor(most_seconds * rate);
  if (job.recipe.frame_count() > most_frames) {
    job.recipe = job.recipe.with({{Setting{"duration", fmt::format("{}", most_frames / rate)}}});
    changes.push_back(fmt::format("lasts {:.3g} seconds", most_frames / rate));
  }
  if (!clip.loop) {
    job.recipe.set("loop", "true");
    changes.emplace_back("loops");
  }
  if (!changes.empty()) job.warn(fmt::format("to be a Telegram sticker, {} {}", job.path, fmt::join(changes, " and ")));
  job.end_frame = job.recipe.frame_count();
  job.max_bytes = job.max_bytes == 0 ? most_bytes : std::min(job.max_bytes, most_bytes);
  check_vector_limits(job, false);
}

}  // namespace

extern const Format tgs_format{
    {"tgs", ".tgs", "Telegram animated sticker", "Telegram", "Vector", "vector", FormatInfo::Content::shapes},
    make_writer<TgsWriter>,
    adapt_to_tgs,
    vector_reductions};

}  // namespace brazier
