#include <cgif.h>
#include <fmt/format.h>

#include "core/recipe/clip_keys.h"
#include "io/write/delays.h"
#include "io/write/gif_palette.h"
#include "io/write/raster_economies.h"
#include "io/write/writer.h"

namespace brazier {
namespace {

class GifWriter final : public Writer {
 public:
  explicit GifWriter(const Order& order)
      : palette_{order.look, order.fuel},
        delays_{order.job, centiseconds},
        file_{&order.destination.open(order.job.path)} {
    for (const Color color : palette_.colors()) rgb_.insert(rgb_.end(), {color.r, color.g, color.b});
    CGIF_Config config{};
    config.pGlobalPalette = rgb_.data();
    config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette_.colors().size());
    config.width = static_cast<std::uint16_t>(order.look.stage.canvas.width);
    config.height = static_cast<std::uint16_t>(order.look.stage.canvas.height);
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | (palette_.has_clear() ? CGIF_ATTR_HAS_TRANSPARENCY : 0) |
                       (ClipKeys{order.job.recipe}.repeat ? 0 : CGIF_ATTR_NO_LOOP);
    // No exception may pass through cgif, so its bytes wait in a buffer.
    config.pContext = &encoded_;
    config.pWriteFn = [](void* encoded, const std::uint8_t* bytes, std::size_t count) noexcept {
      static_cast<std::string*>(encoded)->append(reinterpret_cast<const char*>(bytes), count);
      return 0;
    };
    gif_.reset(cgif_newgif(&config));
    flush(gif_ ? CGIF_OK : CGIF_EALLOC);
  }

  void encode(Shot& shot) const override { palette_.paint(shot); }

  void write(Shot& shot) override {
    CGIF_FrameConfig frame{};
    frame.pImageData = shot.pixels.data();
    frame.delay = static_cast<std::uint16_t>(delays_.of(shot.drawing));
    frame.genFlags = palette_.has_clear() ? 0 : CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    flush(cgif_addframe(gif_.get(), &frame));
  }

  void finish() override { flush(cgif_close(gif_.release())); }

 private:
  void flush(int result) {
    if (result != CGIF_OK)
      throw IoError{fmt::format("cannot encode {}: cgif failed with code {}", file_->name(), result)};
    file_->write(encoded_);
    encoded_.clear();
  }

  GifPalette palette_;
  Delays delays_;
  File* file_;
  std::vector<std::uint8_t> rgb_;
  std::string encoded_;
  std::unique_ptr<CGIF, decltype(&cgif_close)> gif_{nullptr, cgif_close};
};

void adapt(Job& job) {
  hold_for_browsers(job, centiseconds);
  if (ClipKeys{job.recipe}.background.a == 255 || Look{job.recipe}.glowing.empty()) return;
  job.recipe.set("glow.strength", "0");
  job.warn(job.path + " has no glow, since a GIF's pixels are either solid or clear; a background would keep it");
}

}  // namespace

extern const Format gif_format{
    {"gif", ".gif", "Animated GIF; its alpha is one bit"}, make_writer<GifWriter>, adapt, raster_economies};

}  // namespace brazier
