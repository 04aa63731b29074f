#pragma once

// All that the readers need from their host. src/io/media is the program's; a page has the browser's.
//
// Bad input is an Error. Any other exception passes through load_scene() untouched, and loading leaves nothing behind.
// So a host that has to wait for an answer can throw one of its own, get the answer ready, and load the scene again.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/fuel/text_layout.h"
#include "io/read/bitmap.h"
#include "io/read/moving_picture.h"

namespace brazier {

/// A font of `text_em` pixels, unhinted, with the system's behind it for the letters that it lacks. Lines are UTF-8 and
/// never markup. They run left to right, but for what their own letters and marks say.
class Font {
 public:
  virtual ~Font() = default;

  [[nodiscard]] virtual LineMetrics measure(const std::string& line) const = 0;
  /// On a clear canvas. Emoji keep their own colours.
  [[nodiscard]] virtual Bitmap draw(const TextLayout& text, Size canvas, Color letters) const = 0;
  /// Such as that the family is missing, or that no font has some of the text's letters.
  [[nodiscard]] virtual std::vector<std::string> warnings(const std::string& /*text*/) const { return {}; }
};

/// An SVG that stands alone: it follows no link, and runs no script.
class SvgPicture {
 public:
  virtual ~SvgPicture() = default;

  /// The page's width and height, in any unit.
  [[nodiscard]] virtual Pair page() const = 0;
  /// On a clear canvas, with the page stretched to `extent` pixels and its top left at `corner`.
  [[nodiscard]] virtual Bitmap draw(Size canvas, Pair corner, Pair extent) const = 0;
  /// A warning for each kind of thing in it that is not drawn.
  [[nodiscard]] virtual std::vector<std::string> omissions() const { return {}; }
};

struct VideoRequest {
  std::string name;
  std::string_view container;        ///< as ffmpeg calls it, such as "mov" or "matroska"
  std::optional<std::string> bytes;  ///< none only for a StoredFile, which is opened by its name

  // For a host that must decode the frames beforehand, and hold them.

  double seconds = 0;            ///< no frame that starts later is asked for, but to learn whether there is one
  Size canvas;                   ///< frames may be shrunk, as far as still covers this
  double seconds_of_longer = 0;  ///< in place of `seconds`, for a file that lasts longer than that
};

/// A video or a sound.
struct MediaFile {
  std::string name;
  std::string_view container;                ///< as in VideoRequest
  std::shared_ptr<const std::string> bytes;  ///< null only for a StoredFile
  /// The host's own. What it finds on its first look it may put here, and need not find again.
  std::shared_ptr<std::string> notes = std::make_shared<std::string>();
};

/// Players take such a video for BT.709 unless it says otherwise, and a smaller one for BT.601.
constexpr bool is_high_definition(Size size) { return size.width >= 1280 || size.height > 576; }

/// What a video says of itself. It may be a little off.
struct VideoClaim {
  double seconds;
  FrameRate rate;
};

/// What a video is found to hold, when all of it has been looked through.
struct VideoSurvey {
  Size size;                         ///< upright, with square pixels
  std::vector<double> ends;          ///< of its frames, in seconds from the start of the first
  std::optional<FrameRate> nominal;  ///< the rate that it states
  bool has_sound = false;
  bool is_hdr = false;
  bool is_untagged_hd = false;  ///< it does not say how its colours are coded, and readers' guesses differ
};

/// A file's first sound, from the moment of its first picture if it has any.
class SoundStream {
 public:
  struct Facts {
    int rate = 0;  ///< samples a second
    int channels = 0;
    std::optional<double> seconds{};  ///< if the file says. It may be a guess
    std::string codec{};              ///< as ffmpeg calls it, such as "aac"
    double origin = 0;                ///< that moment, on the file's own clock
  };

  virtual ~SoundStream() = default;

  [[nodiscard]] virtual const Facts& facts() const = 0;
  /// The channels in turn, from -1 to 1. Returns how many it gave, which is fewer only at the end. Throws Error.
  virtual std::size_t read(std::span<float> samples) = 0;
};

/// It must outlive the scenes that are loaded with it, since numbered frames are decoded as they are played.
class Media {
 public:
  virtual ~Media() = default;

  /// By its family and style, such as "Sans Bold".
  [[nodiscard]] virtual std::unique_ptr<Font> installed_font(const std::string& family) const = 0;
  /// From a TrueType, OpenType or WOFF file.
  [[nodiscard]] virtual std::unique_ptr<Font> open_font(std::string bytes, const std::string& name) const = 0;
  /// A kind of still that the readers have no library for: `format` is "tiff", or "bmp" for a run-length coded one. It
  /// is upright, and within checked_picture_size().
  [[nodiscard]] virtual Bitmap decode(std::string_view bytes, std::string_view format,
                                      const std::string& name) const = 0;
  /// `xml` is not gzipped.
  [[nodiscard]] virtual std::unique_ptr<SvgPicture> open_svg(std::string xml, const std::string& name) const = 0;
  /// Upright, with square pixels. It is played after load_scene() has returned, and every frame that loading got
  /// must then come without waiting.
  [[nodiscard]] virtual std::unique_ptr<MovingPicture> open_video(VideoRequest video) const = 0;

  /// None if the host cannot tell without going through it.
  [[nodiscard]] virtual std::optional<VideoClaim> claim_of_video(const MediaFile& /*file*/) const {
    return std::nullopt;
  }
  /// Throws Error if it is damaged. `check_cancel` is called as it goes.
  [[nodiscard]] virtual VideoSurvey survey_video(const MediaFile& file,
                                                 const std::function<void()>& check_cancel) const = 0;
  /// The first `frames` at a steady rate, as open_video() gives them. They are best cut and scaled to cover the canvas,
  /// but may have any size.
  [[nodiscard]] virtual std::unique_ptr<MovingPicture> play_video(const MediaFile& file, Size canvas, FrameRate rate,
                                                                  int frames) const = 0;
  /// Throws Error if the file has none.
  [[nodiscard]] virtual std::unique_ptr<SoundStream> open_sound(const MediaFile& file) const = 0;
};

}  // namespace brazier
