#pragma once

// APNG, GIF and WebP, in which each frame is drawn over those before it.

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/read/moving_picture.h"

namespace brazier {

bool is_apng(std::string_view bytes, std::string_view name);
std::unique_ptr<MovingPicture> open_apng(std::string bytes, const std::string& name);
std::unique_ptr<MovingPicture> open_gif(std::string bytes, const std::string& name);
std::unique_ptr<MovingPicture> open_webp(std::string bytes, const std::string& name);

/// What a frame changes.
struct AnimationPatch {
  /// What becomes of the patch's place before the next frame.
  enum class Disposal { keep, clear, restore };

  Bitmap pixels;
  int left = 0;
  int top = 0;
  double seconds = 0;
  bool blends = true;  ///< or else it replaces what is under it
  Disposal disposal = Disposal::keep;
};

/// Puts the frames together from the patches that a format gives.
class PatchedAnimation : public MovingPicture {
 public:
  const Bitmap* frame(int index) final;
  [[nodiscard]] std::optional<double> seconds() const final;
  [[nodiscard]] std::optional<Size> stated_size() final { return rewind(); }

 protected:
  PatchedAnimation(std::string bytes, std::string name) : bytes_{std::move(bytes)}, name_{std::move(name)} {}

  /// Goes back to before the first patch, and gives the size of a frame.
  virtual Size rewind() = 0;
  /// None after the last. `index` counts the patches since rewind().
  virtual std::optional<AnimationPatch> next_patch(int index) = 0;
  /// As Exif numbers it.
  [[nodiscard]] virtual int orientation() const { return 1; }

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  void draw(const AnimationPatch& patch);

  std::string bytes_;
  std::string name_;
  std::optional<Bitmap> canvas_;
  std::optional<Bitmap> shown_;             ///< the canvas, upright
  std::optional<AnimationPatch> disposal_;  ///< undoes the last patch
  int drawn_ = 0;
  double seconds_ = 0;
};

}  // namespace brazier
