#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/fuel/fuel_keys.h"
#include "core/fuel/pixel_view.h"
#include "core/grid/box.h"

namespace brazier {

/// Tells what burns in a picture from what does not.
class Matte {
 public:
  /// `channel` is not `automatic`. Only `difference` needs a background, which in frames that fade may be another.
  explicit Matte(FuelChannel channel, Color background = {}, bool fades = false)
      : channel_{channel}, background_{background}, fades_{fades} {}

  [[nodiscard]] FuelChannel channel() const { return channel_; }
  [[nodiscard]] Color background() const { return background_; }
  /// For one whole frame: where that fades, with the background that it has.
  [[nodiscard]] Matte for_frame(const PixelView& frame) const;
  /// The box around all that burns: empty if nothing does.
  [[nodiscard]] Box bounds(const PixelView& picture) const;
  /// Fills `cut` with the picture's pixels, with how well each burns as its alpha. `crisp` pixels, as in pixel art, are
  /// never a mix with the background.
  void cut_out(const PixelView& picture, std::span<Color> cut, bool crisp = false) const;

  friend bool operator==(const Matte&, const Matte&) = default;

 private:
  /// From 0 to 255.
  [[nodiscard]] int strength(Color color) const;
  [[nodiscard]] Color cut_from_background(const PixelView& picture, int x, int y) const;

  FuelChannel channel_;
  Color background_;
  bool fades_;
};

/// Finds the matte that suits a picture, or all the frames of one that moves, and the box around all that burns.
class MatteSurvey {
 public:
  MatteSurvey(const PixelView& first, const FuelKeys& keys);

  /// A further frame, of the same size.
  void add(const PixelView& frame);

  struct Finding {
    Matte matte;
    Box bounds;
  };
  /// What is only drawn, and not burnt, may be all of one colour.
  [[nodiscard]] Finding finding(bool has_flames = true) const;
  /// The side of the squares within which every frame is flat: above 1 for pixel art that was saved enlarged.
  [[nodiscard]] int pitch() const { return pitch_; }

 private:
  /// The frames that would each choose much the same matte.
  struct Vote {
    Matte matte;
    Box bounds{};
    std::size_t frames = 0;
  };

  FuelChannel channel_;
  FuelFit fit_;
  Box whole_;
  bool has_transparency_ = false;
  std::vector<Vote> votes_;
  int pitch_;
};

}  // namespace brazier
