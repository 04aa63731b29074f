#include <gif_lib.h>

#include <array>
#include <vector>

#include "io/owned.h"
#include "io/read/animation.h"
#include "io/read/byte_reader.h"

namespace brazier {
namespace {

void close_gif(GifFileType* file) { DGifCloseFile(file, nullptr); }

/// A GIF does not say, so its blocks are stepped over, up to the first mistake.
std::size_t count_gif_frames(ByteReader file) {
  const auto skip_colors = [&](int flags) { file.take((flags & 0x80) != 0 ? 6 << (flags & 7) : 0); };
  std::size_t frames = 0;
  try {
    const int screen_flags = file.at(10).u8();
    file.take(13);
    skip_colors(screen_flags);
    for (int kind = 0; kind == ',' || kind == '!' || kind == 0; kind = file.u8()) {
      if (kind == 0) continue;
      if (kind == ',') {
        ++frames;
        skip_colors(file.take(9).back());
      }
      file.u8();  // an extension's label, or a picture's size of code
      while (!file.take(file.u8()).empty()) continue;
    }
    return frames;
  } catch (const Error&) {
    return frames;
  }
}

class GifReader final : public PatchedAnimation {
 public:
  GifReader(std::string bytes, const std::string& name) : PatchedAnimation{std::move(bytes), name} {}

  [[nodiscard]] std::size_t stated_frames() const override { return count_gif_frames({bytes(), name()}); }
  [[nodiscard]] double tick() const override { return 0.01; }

 private:
  static int supply(GifFileType* file, GifByteType* buffer, int wanted) {
    std::string_view& rest = *static_cast<std::string_view*>(file->UserData);
    const std::size_t count = rest.copy(reinterpret_cast<char*>(buffer), wanted);
    rest.remove_prefix(count);
    return static_cast<int>(count);
  }

  [[noreturn]] void fail(int code) const {
    const char* cause = GifErrorString(code);
    throw rest_.empty() || cause == nullptr ? damaged(name()) : damaged(name(), cause);
  }

  void check(int status) const {
    if (status != GIF_OK) fail(file_->Error);
  }

  Size rewind() override {
    rest_ = bytes();
    int code = 0;
    file_.reset(DGifOpen(&rest_, supply, &code));
    if (!file_) fail(code);
    return checked_picture_size(file_->SWidth, file_->SHeight, name());
  }

  std::optional<AnimationPatch> next_patch(int /*index*/) override {
    GraphicsControlBlock control{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};
    while (true) {
      // As in browsers, zeros between blocks are skipped, and the byte that ends the file need not be there.
      while (rest_.starts_with('\0')) rest_.remove_prefix(1);
      if (rest_.empty()) return std::nullopt;
      GifRecordType record = UNDEFINED_RECORD_TYPE;
      check(DGifGetRecordType(file_.get(), &record));
      if (record == TERMINATE_RECORD_TYPE) return std::nullopt;
      if (record == IMAGE_DESC_RECORD_TYPE) return read_patch(control);
      int code = 0;
      GifByteType* block = nullptr;
      check(DGifGetExtension(file_.get(), &code, &block));
      if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) DGifExtensionToGCB(block[0], block + 1, &control);
      while (block != nullptr) check(DGifGetExtensionNext(file_.get(), &block));
    }
  }

  AnimationPatch read_patch(const GraphicsControlBlock& control) {
    using enum AnimationPatch::Disposal;
    // DGifGetImageDesc would also keep a record of each frame.
    check(DGifGetImageHeader(file_.get()));
    const GifImageDesc& image = file_->Image;
    const ColorMapObject* map = image.ColorMap != nullptr ? image.ColorMap : file_->SColorMap;
    if (map == nullptr) throw damaged(name(), "it has no colours");
    std::array<Color, 256> colors{};
    for (int i = 0; i < map->ColorCount; ++i) {
      if (i != control.TransparentColor)
        colors[i] = {map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue, 255};
    }

    Bitmap patch{checked_picture_size(image.Width, image.Height, name())};
    std::vector<GifPixelType> line(image.Width);
    const auto read_rows = [&](int first, int step) {
      for (int y = first; y < image.Height; y += step) {
        check(DGifGetLine(file_.get(), line.data(), image.Width));
        std::transform(line.begin(), line.end(), patch.row(y).begin(),
                       [&](GifPixelType index) { return colors[index]; });
      }
    };
    read_rows(0, image.Interlace ? 8 : 1);
    for (int step = 8; image.Interlace && step > 1; step /= 2) read_rows(step / 2, step);

    // Browsers take one hundredth for no time at all.
    const double seconds = control.DelayTime > 1 ? control.DelayTime / 100.0 : 0;
    const auto disposal = control.DisposalMode == DISPOSE_BACKGROUND ? clear
                          : control.DisposalMode == DISPOSE_PREVIOUS ? restore
                                                                     : keep;
    return {std::move(patch), image.Left, image.Top, seconds, true, disposal};
  }

  std::string_view rest_;
  Owned<GifFileType, close_gif> file_;
};

}  // namespace

std::unique_ptr<MovingPicture> open_gif(std::string bytes, const std::string& name) {
  return std::make_unique<GifReader>(std::move(bytes), name);
}

}  // namespace brazier
