#include <fmt/format.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include "io/owned.h"
#include "io/read/animation.h"
#include "io/read/byte_reader.h"
#include "io/read/exif.h"

namespace brazier {
namespace {

class WebpReader final : public PatchedAnimation {
 public:
  WebpReader(std::string file, const std::string& name) : PatchedAnimation{std::move(file), name} {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes().data()), bytes().size()};
    file_.reset(WebPDemux(&data));
    if (!file_) throw damaged(name, "it is cut short, or its parts do not fit together");
    WebPChunkIterator exif;
    if (WebPDemuxGetChunk(file_.get(), "EXIF", 1, &exif) != 0)
      orientation_ = exif_orientation({reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size});
    WebPDemuxReleaseChunkIterator(&exif);
  }

  [[nodiscard]] std::size_t stated_frames() const override { return WebPDemuxGetI(file_.get(), WEBP_FF_FRAME_COUNT); }

 private:
  Size rewind() override {
    return checked_picture_size(WebPDemuxGetI(file_.get(), WEBP_FF_CANVAS_WIDTH),
                                WebPDemuxGetI(file_.get(), WEBP_FF_CANVAS_HEIGHT), name());
  }

  [[nodiscard]] int orientation() const override { return orientation_; }

  std::optional<AnimationPatch> next_patch(int index) override {
    using enum AnimationPatch::Disposal;
    WebPIterator frame;
    const Owned<WebPIterator, WebPDemuxReleaseIterator> release{&frame};
    if (WebPDemuxGetFrame(file_.get(), index + 1, &frame) == 0) return std::nullopt;
    Bitmap patch{checked_picture_size(frame.width, frame.height, name())};
    if (WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size, patch.bytes(), patch.pixels().size_bytes(),
                           4 * frame.width) == nullptr)
      throw damaged(name(), fmt::format("frame {} cannot be decoded", index + 1));
    return AnimationPatch{std::move(patch),
                          frame.x_offset,
                          frame.y_offset,
                          frame.duration / 1000.0,
                          frame.blend_method == WEBP_MUX_BLEND,
                          frame.dispose_method == WEBP_MUX_DISPOSE_BACKGROUND ? clear : keep};
  }

  Owned<WebPDemuxer, WebPDemuxDelete> file_;
  int orientation_ = 1;
};

}  // namespace

std::unique_ptr<MovingPicture> open_webp(std::string bytes, const std::string& name) {
  return std::make_unique<WebpReader>(std::move(bytes), name);
}

}  // namespace brazier
