// Animated WebP (RFC 9649). libwebp encodes each frame as a still, so that many can be encoded at once. Its muxer takes
// time in the square of the frames and copies them all, so the few chunks around them are written here.

#include <fmt/format.h>
#include <webp/encode.h>

#include <algorithm>

#include "core/engines/clip_keys.h"
#include "core/grid/box.h"
#include "core/recipe/output_keys.h"
#include "io/owned.h"
#include "io/write/bytes.h"
#include "io/write/delays.h"
#include "io/write/held_size.h"
#include "io/write/raster_reductions.h"
#include "io/write/writer.h"

namespace brazier {
namespace {

constexpr int lossless = 100;

int quality_of(const Job& job) { return VideoKeys{job.recipe}.quality.value_or(lossless); }

WebPConfig config_for(const Job& job) {
  WebPConfig config;
  WebPConfigInit(&config);
  if (quality_of(job) == lossless) {
    WebPConfigLosslessPreset(&config, job.max_bytes > 0 ? 4 : 1);
    config.exact = 1;  // keeps the colour under clear pixels, which a texture filter mixes in
  } else {
    config.quality = static_cast<float>(quality_of(job));
    config.method = 2;
    config.use_sharp_yuv = 1;  // or the edge of a red flame turns dark and blocky
  }
  return config;
}

/// `data` must have an even length.
std::string chunk(const std::string& type, const std::string& data) { return type + little_endian(data.size()) + data; }

std::string extent(Size size) { return little_endian(size.width - 1, 3) + little_endian(size.height - 1, 3); }

/// The chunks of a still's picture, without those that describe the file.
std::string encode_picture(const WebPConfig& config, std::span<const std::uint8_t> rgba, int width, const Box& box) {
  WebPMemoryWriter memory;
  WebPMemoryWriterInit(&memory);
  const Owned<WebPMemoryWriter, WebPMemoryWriterClear> memory_guard{&memory};
  WebPPicture picture;
  WebPPictureInit(&picture);
  const Owned<WebPPicture, WebPPictureFree> picture_guard{&picture};
  picture.use_argb = 1;
  picture.width = box.size().width;
  picture.height = box.size().height;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &memory;
  if (WebPPictureImportRGBA(&picture, &rgba[4 * (area({width, box.top}) + box.left)], 4 * width) == 0)
    throw std::bad_alloc{};
  if (WebPEncode(&config, &picture) == 0) {
    if (picture.error_code <= VP8_ENC_ERROR_BITSTREAM_OUT_OF_MEMORY) throw std::bad_alloc{};
    throw IoError{fmt::format("libwebp cannot encode a frame: error {}", static_cast<int>(picture.error_code))};
  }
  constexpr std::size_t riff_header = 12;
  constexpr std::size_t features_chunk = 18;
  const std::string_view chunks = as_chars({memory.mem, memory.size}).substr(riff_header);
  return std::string{chunks.substr(chunks.starts_with("VP8X") ? features_chunk : 0)};
}

/// A frame and libwebp's copies of it take some 25 bytes a pixel. The pipeline has two in flight, or more small ones.
double memory_to_encode(Size canvas) {
  const auto pixels = static_cast<double>(area(canvas));
  return 28 * std::max(2 * pixels, std::min(16 * pixels, 11e6));
}

/// Few fires pack tighter than this. Lit smoke is detail all over, and its first frame is the longest in coming.
std::size_t most_pixels_a_byte(const Picture& picture, const WebPConfig& config) {
  if (config.lossless == 0) return 256;
  const auto has_lit_smoke = [](const Picture::Layer& layer) {
    return layer.look.smoke && layer.look.style == Style::smooth;
  };
  return std::any_of(picture.layers.begin(), picture.layers.end(), has_lit_smoke) ? 16 : 32;
}

class WebpWriter final : public Writer {
 public:
  explicit WebpWriter(const WriterContext& context)
      : context_{context},
        config_{config_for(context.job)},
        delays_{context.job, milliseconds},
        held_{context.job, memory_to_encode(context.picture.size)},
        file_{&context.destination.open(context.job.path)} {
    // A clip that is far too long is refused before any is drawn.
    HeldSize{held_}.add(area(context.picture.size) / most_pixels_a_byte(context.picture, config_));
  }

  /// Empty space costs half as much time as flames do, so a frame covers only its flames and those of the last. It
  /// cannot know those yet, and allows them a margin.
  void encode(OutputFrame& frame) const override {
    frame.paint_rgba();
    frame.packet = frame_chunk(frame, covered_by(frame, content_of(frame)));
  }

  void write(OutputFrame& frame) override {
    const Content content = content_of(frame);
    const Box needed = content.blank == last_.blank ? last_.box : Box::whole(context_.picture.size);
    if (const Box covered = covered_by(frame, content); covered.joined(needed) != covered)
      frame.packet = frame_chunk(frame, with_margin(content.box.joined(needed)));
    last_ = content;
    held_.add(frame.packet.size());
    file_->expect(held_.total());
    frames_.push_back(frame.packet);
  }

  /// The file starts with its length, which is why the frames are held.
  void finish() override {
    constexpr int animated = 0x02;
    constexpr int has_alpha = 0x10;
    const std::string clear(4, '\0');
    const std::string head = "WEBP" +
                             chunk("VP8X", little_endian(animated | has_alpha) + extent(context_.picture.size)) +
                             chunk("ANIM", clear + little_endian(ClipKeys{context_.job.recipe}.repeat ? 0 : 1, 2));
    std::size_t length = head.size();
    for (const std::string& frame : frames_) length += frame.size();
    file_->write("RIFF" + little_endian(length) + head);
    for (const std::string& frame : frames_) file_->write(frame);
  }

 private:
  struct Content {
    Color blank{};
    Box box;  ///< around all that is not blank
  };

  /// A lossy frame would leave a seam round its box.
  [[nodiscard]] Content content_of(OutputFrame& frame) const {
    const Size size = context_.picture.size;
    if (config_.lossless == 0) return {{}, Box::whole(size)};
    const std::span<const Color> pixels = as_colors(frame.pixels);
    return {pixels.front(), box_around(pixels, size.width, pixels.front())};
  }

  /// A frame starts at even coordinates, and is never empty.
  [[nodiscard]] Box with_margin(const Box& box) const {
    const Size size = context_.picture.size;
    const int margin = 2 + size.height / 32;
    return Box{(box.left - margin) & ~1, (box.top - margin) & ~1, box.right + margin, box.bottom + margin}.within(
        Box::whole(size));
  }

  [[nodiscard]] Box covered_by(const OutputFrame& frame, const Content& content) const {
    return frame.drawing == 0 ? Box::whole(context_.picture.size) : with_margin(content.box);
  }

  [[nodiscard]] std::string frame_chunk(const OutputFrame& frame, const Box& box) const {
    constexpr char replace = 2;  // a frame that is blended over the last leaves trails
    return chunk("ANMF", little_endian(box.left / 2, 3) + little_endian(box.top / 2, 3) + extent(box.size()) +
                             little_endian(delays_.of(frame.drawing), 3) + replace +
                             encode_picture(config_, frame.pixels, context_.picture.size.width, box));
  }

  WriterContext context_;
  WebPConfig config_;
  Delays delays_;
  HeldSize held_;
  File* file_;
  Content last_;
  std::vector<std::string> frames_;
};

void adapt_to_webp(Job& job) { hold_for_browsers(job, milliseconds); }

/// Fewer heat levels shrink only the alpha of a lossy file, so its quality falls along with them.
std::vector<Reduction> reductions(const Job& job) {
  std::vector<Reduction> steps = raster_reductions(job);
  const int own_quality = quality_of(job);
  for (std::size_t i = 0; i < steps.size() && own_quality != lossless; ++i) {
    const std::string quality = std::to_string(own_quality * (steps.size() - i) / (steps.size() + 1));
    steps[i].job.recipe.set("video.quality", quality);
    steps[i].sacrifice += ", at quality " + quality;
  }
  return steps;
}

}  // namespace

extern const Format webp_format{
    {"webp", ".webp", "Animated WebP with soft alpha, lossless or lossy", "WebP", "Animation", "video"},
    make_writer<WebpWriter>,
    adapt_to_webp,
    reductions};

}  // namespace brazier
