// Scene-linear frames for compositors, with each pass as a layer: one still, or a numbered sequence.

#include <fmt/format.h>

#include "core/scene/scene_keys.h"
#include "io/write/exr_file.h"
#include "io/write/still_writer.h"

namespace brazier {
namespace {

class ExrWriter final : public StillWriter {
 public:
  explicit ExrWriter(const WriterContext& context) : StillWriter{context}, picture_{context.picture} {}

  void encode(OutputFrame& frame) const override {
    const std::size_t floats = 4 * area(picture_.size);
    frame.floats.resize(floats * layers());
    std::vector<exr::Channel> channels;
    auto add_layer = [&, rest = std::span{frame.floats}](const std::string& prefix, std::string_view letters) mutable {
      const std::span layer = rest.first(floats);
      rest = rest.subspan(floats);
      for (std::size_t i = 0; i < letters.size(); ++i) channels.push_back({prefix + letters[i], &layer[i]});
      return layer;
    };
    frame.paint_linear(add_layer("", "RGBA"));
    // Many readers take no layer with fewer than three channels.
    for (const Pass pass : picture_.passes)
      frame.paint_pass(pass, add_layer(fmt::format("{}.", name_of(pass)), pass == Pass::emission ? "RGBA" : "RGB"));
    frame.packet = exr::file(picture_.size, picture_.clock.rate, channels);
  }

  [[nodiscard]] std::size_t bytes_a_pixel() const override {
    return Writer::bytes_a_pixel() + 4 * sizeof(float) * layers();
  }

 private:
  [[nodiscard]] std::size_t layers() const { return 1 + picture_.passes.size(); }

  const Picture& picture_;
};

void adapt_to_exr(Job& job) {
  constexpr double most_bytes = 1e9;
  const std::size_t layers = 1 + SceneKeys{job.recipe}.passes.list().size();
  const double bytes = 4.0 * sizeof(float) * static_cast<double>(layers) * static_cast<double>(area(job.recipe.size()));
  if (bytes > most_bytes) {
    throw Error{fmt::format(
        "a frame of {} takes {:.1f} GB of memory, where the limit is 1 GB; use a smaller size or fewer passes",
        job.path, bytes / 1e9)};
  }
  adapt_to_stills(job);
}

}  // namespace

extern const Format exr_format{{.name = "exr",
                                .ending = ".exr",
                                .description = "Linear half floats with passes as layers; f_%04d.exr is a sequence",
                                .title = "OpenEXR",
                                .group = "Video",
                                .has_sequences = true,
                                .has_passes = true},
                               make_writer<ExrWriter>,
                               adapt_to_exr};

}  // namespace brazier
