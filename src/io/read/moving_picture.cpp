#include "io/read/moving_picture.h"

#include <fmt/format.h>

#include "core/engines/clip_keys.h"
#include "core/grid/plane.h"
#include "io/read/animation.h"
#include "io/read/exif.h"
#include "io/read/file_kind.h"
#include "io/read/media.h"
#include "io/read/still_decoders.h"

namespace brazier {
namespace {

/// Of all frames together. A tiny file can ask for far more, since its patches may be a pixel each.
constexpr std::uint64_t max_animation_pixels = 4'000'000'000;

class StillPicture final : public MovingPicture {
 public:
  explicit StillPicture(Bitmap picture) : picture_{std::move(picture)} {}

  const Bitmap* frame(int index) override { return index == 0 ? &picture_ : nullptr; }

 private:
  Bitmap picture_;
};

/// Null for a kind that has one frame, whose bytes are then left as they were.
std::unique_ptr<MovingPicture> open_animation(std::string& bytes, const FileKind& kind, const std::string& name) {
  if (!kind.is_bitmap()) throw kind.refusal(name);
  if (kind.reader == FileKind::Reader::gif) return open_gif(std::move(bytes), name);
  if (kind.reader == FileKind::Reader::webp) return open_webp(std::move(bytes), name);
  return kind.reader == FileKind::Reader::png && is_apng(bytes, name) ? open_apng(std::move(bytes), name) : nullptr;
}

Bitmap first_page(std::string_view bytes, const FileKind& kind, const std::string& name, const Media& media,
                  std::vector<std::string>& warnings) {
  if (kind.reader == FileKind::Reader::png) return decode_png(bytes, name);
  if (kind.reader == FileKind::Reader::jpeg) return decode_jpeg(bytes, name);
  if (kind.reader == FileKind::Reader::bmp) return decode_bmp(bytes, name);
  if (kind.reader == FileKind::Reader::tga) return decode_tga(bytes, name);
  if (kind.format == "tiff" && tiff_has_more_pages(bytes, name))
    warnings.push_back(name + " has several pages, and only the first is used");
  return media.decode(bytes, kind.format, name);
}

}  // namespace

void check_frame_count(std::size_t frames, std::string_view name) {
  if (frames > max_frames) throw Error{fmt::format("{} has more than the limit of {} frames", name, max_frames)};
}

std::unique_ptr<MovingPicture> open_bitmap_file(std::string bytes, const std::string& name, const Media& media,
                                                std::vector<std::string>& warnings) {
  const FileKind kind = FileKind::of(bytes, name);
  std::unique_ptr<MovingPicture> animation = open_animation(bytes, kind, name);
  if (!animation) return std::make_unique<StillPicture>(first_page(bytes, kind, name, media, warnings));
  const std::size_t frames = animation->stated_frames();
  check_frame_count(frames, name);
  if (frames > max_animation_pixels / area(animation->frame(0)->size())) {
    throw Error{fmt::format("{} has more than the limit of {} gigapixels in its frames; convert it to a video", name,
                            max_animation_pixels / 1'000'000'000)};
  }
  return animation;
}

std::optional<Size> stated_size(std::string bytes, const std::string& name) {
  const FileKind kind = FileKind::of(bytes, name);
  if (kind.reader == FileKind::Reader::png) return png_size(bytes, name);
  if (kind.reader == FileKind::Reader::jpeg) return jpeg_size(bytes, name);
  const auto animation = open_animation(bytes, kind, name);
  return animation ? animation->stated_size() : std::nullopt;
}

Bitmap decode_still(std::string bytes, const std::string& name, const Media& media,
                    std::vector<std::string>& warnings) {
  const FileKind kind = FileKind::of(bytes, name);
  const auto animation = open_animation(bytes, kind, name);
  if (!animation) return first_page(bytes, kind, name, media, warnings);
  Bitmap first = *animation->frame(0);
  if (animation->frame(1) != nullptr) warnings.push_back(name + " moves, and only its first frame is used");
  return first;
}

Bitmap decode_only_still(std::string bytes, const std::string& name, const Media& media) {
  std::vector<std::string> more_frames;
  Bitmap still = decode_still(std::move(bytes), name, media, more_frames);
  if (!more_frames.empty())
    throw Error{fmt::format("{} has frames of its own, so it cannot be a sheet or a numbered frame", name)};
  return still;
}

}  // namespace brazier
