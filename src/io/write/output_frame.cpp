#include "io/write/output_frame.h"

namespace brazier {

std::span<std::uint8_t> OutputFrame::paint_shades() {
  pixels.resize(area(picture_->size));
  renderer_.paint_shades(*frame_, pixels);
  return pixels;
}

std::span<std::uint8_t> OutputFrame::paint_rgba() {
  pixels.resize(sizeof(Color) * area(picture_->size));
  renderer_.paint_rgba(*frame_, pixels);
  return pixels;
}

std::span<std::uint8_t> OutputFrame::paint_premultiplied() {
  pixels.resize(sizeof(Color) * area(picture_->size));
  renderer_.paint_premultiplied(*frame_, pixels);
  return pixels;
}

const Shapes& OutputFrame::trace(bool for_morph) {
  outlines.assign(for_morph ? picture_->bands.size() : 0, {});
  const auto keep_outline = [&](const Band& band, std::span<const Point> isoline, const Corridor& corridor) {
    outlines[&band - shapes.bands.data()].emplace_back(isoline, band.ring(band.ring_count() - 1), corridor);
  };
  renderer_.trace(*frame_, shapes, for_morph ? keep_outline : RingObserver{});
  return shapes;
}

}  // namespace brazier
