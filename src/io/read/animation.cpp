#include "io/read/animation.h"

#include "core/color/color_math.h"
#include "io/read/byte_reader.h"

namespace brazier {
namespace {

Box place_of(const AnimationPatch& patch) { return Box::at(patch.left, patch.top, patch.pixels.size()); }

}  // namespace

const Bitmap* PatchedAnimation::frame(int index) {
  if (!canvas_ || index < drawn_ - 1) {
    canvas_.emplace(rewind());
    disposal_.reset();
    drawn_ = 0;
  }
  for (; drawn_ <= index; ++drawn_) {
    const std::optional<AnimationPatch> patch = next_patch(drawn_);
    if (!patch && drawn_ == 0) throw damaged(name_, "it has no frames");
    if (!patch) return nullptr;
    if (disposal_) draw(*disposal_);
    disposal_.reset();
    const Box place = place_of(*patch).within(Box::whole(canvas_->size()));
    if (patch->disposal != AnimationPatch::Disposal::keep && !place.empty()) {
      const bool clears = patch->disposal == AnimationPatch::Disposal::clear;
      disposal_ = {clears ? Bitmap{place.size()} : Bitmap{canvas_->view().part(place)}, place.left, place.top, 0,
                   false};
    }
    draw(*patch);
    seconds_ = patch->seconds;
  }
  return orientation() == 1 ? &*canvas_ : &shown_.emplace(canvas_->view(), orientation());
}

std::optional<double> PatchedAnimation::seconds() const {
  // As browsers do, for a frame that asks for no time.
  constexpr double unspecified = 0.1;
  return seconds_ > 0 ? seconds_ : unspecified;
}

void PatchedAnimation::draw(const AnimationPatch& patch) {
  const Box place = place_of(patch).within(Box::whole(canvas_->size()));
  for (int y = place.top; y < place.bottom; ++y) {
    const std::span<Color> row = canvas_->row(y);
    for (int x = place.left; x < place.right; ++x) {
      const Color color = patch.pixels.at(x - patch.left, y - patch.top);
      if (!patch.blends || color.a == UINT8_MAX) {
        row[x] = color;
      } else if (color.a != 0) {
        row[x] = over(color, row[x]);
      }
    }
  }
}

}  // namespace brazier
