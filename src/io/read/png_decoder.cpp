#include <png.h>

#include <new>

#include "io/read/byte_reader.h"
#include "io/read/exif.h"
#include "io/read/still_decoders.h"

namespace brazier {
namespace {

class PngDecoder {
 public:
  PngDecoder(std::string_view bytes, std::string_view name)
      : file_{bytes, name},
        name_{name},
        png_{png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_struct*, const char*) {})},
        info_{png_create_info_struct(png_)} {}
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Size read_header() {
    if (info_ == nullptr) throw std::bad_alloc{};
    png_set_read_fn(png_, &file_, supply);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png_, info_);
    return checked_picture_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_), name_);
  }

  Bitmap decode() {
    Bitmap picture{read_header()};
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, UINT8_MAX, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < picture.size().height; ++y)
        png_read_row(png_, reinterpret_cast<png_byte*>(picture.row(y).data()), nullptr);
    }
    png_read_end(png_, info_);
    png_uint_32 size = 0;
    png_byte* exif = nullptr;
    if (png_get_eXIf_1(png_, info_, &size, &exif) == 0) return picture;
    return upright(std::move(picture), exif_orientation({reinterpret_cast<const char*>(exif), size}));
  }

 private:
  static void fail(png_struct* png, const char* cause) {
    throw damaged(static_cast<PngDecoder*>(png_get_error_ptr(png))->name_, cause);
  }

  static void supply(png_struct* png, png_byte* buffer, std::size_t count) {
    static_cast<ByteReader*>(png_get_io_ptr(png))->take(count).copy(reinterpret_cast<char*>(buffer), count);
  }

  ByteReader file_;
  std::string_view name_;
  png_struct* png_;
  png_info* info_;
};

}  // namespace

Bitmap decode_png(std::string_view bytes, std::string_view name) { return PngDecoder{bytes, name}.decode(); }

Size png_size(std::string_view bytes, std::string_view name) { return PngDecoder{bytes, name}.read_header(); }

}  // namespace brazier
