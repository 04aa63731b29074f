#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/bitmap.h"

namespace brazier {

class Media;

/// Frames of one size, of which only one is held at a time. It may have just one.
class MovingPicture {
 public:
  MovingPicture() = default;
  MovingPicture(const MovingPicture&) = delete;
  MovingPicture& operator=(const MovingPicture&) = delete;
  virtual ~MovingPicture() = default;

  /// Null for the one after the last. It is good until the next call, and the next frame is the quickest. Throws Error.
  virtual const Bitmap* frame(int index) = 0;
  /// How long the frame that was given last is shown, if the file says.
  [[nodiscard]] virtual std::optional<double> seconds() const { return std::nullopt; }
  /// How many frames' time the frame that was given last is held for.
  [[nodiscard]] virtual int beats() const { return 1; }
  /// How long all of it lasts, in seconds, if the file says so without being decoded. It may be a little off.
  [[nodiscard]] virtual std::optional<double> length() const { return std::nullopt; }
  /// How many frames it has, if that is known without decoding them; or else 0.
  [[nodiscard]] virtual std::size_t stated_frames() const { return 0; }
  /// Before any turn, if that is known without decoding a frame. Ask before the first.
  [[nodiscard]] virtual std::optional<Size> stated_size() { return std::nullopt; }
  /// The unit that the file has rounded its times to, in seconds.
  [[nodiscard]] virtual double tick() const { return 0.001; }
};

/// Throws Error if they are more than a clip may have. `name` is their file's.
void check_frame_count(std::size_t frames, std::string_view name);

/// Any bitmap file, with all of its frames. Throws Error, and for one that passes a limit does so before decoding it
/// all.
std::unique_ptr<MovingPicture> open_bitmap_file(std::string bytes, const std::string& name, const Media& media,
                                                std::vector<std::string>& warnings);

/// Of any bitmap file, before any turn, if its kind can tell that without being decoded. Throws Error.
std::optional<Size> stated_size(std::string bytes, const std::string& name);

/// The first frame of any bitmap file, with a warning if there are more. Throws Error.
Bitmap decode_still(std::string bytes, const std::string& name, const Media& media, std::vector<std::string>& warnings);

/// The same, for a sheet or a numbered frame, where a file with more frames is an Error.
Bitmap decode_only_still(std::string bytes, const std::string& name, const Media& media);

}  // namespace brazier
