#pragma once

// All that the readers need from their host. src/io/media is the program's; a page has the browser's.
//
// Bad input is an Error. Any other exception passes through load_scene() untouched, and loading leaves nothing behind.
// So a host that has to wait for an answer can throw one of its own, get the answer ready, and load the scene again.

#include <memory>
#include <optional>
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
};

}  // namespace brazier
