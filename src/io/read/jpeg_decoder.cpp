// Each of these needs the one before it.
// clang-format off
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <algorithm>
#include <array>

#include "io/read/byte_reader.h"
#include "io/read/exif.h"
#include "io/read/still_decoders.h"

namespace brazier {
namespace {

/// The exact inverse transform, which is the default, gives the same pixels with and without SIMD.
class JpegDecoder {
 public:
  JpegDecoder(std::string_view bytes, std::string_view name) : bytes_{bytes}, name_{name} {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = fail;
    // It would make up the rest of a picture that is cut short.
    errors_.emit_message = [](j_common_ptr jpeg, int /*level*/) {
      if (jpeg->err->msg_code == JWRN_JPEG_EOF) throw damaged(name_in(jpeg));
    };
    jpeg_create_decompress(&jpeg_);
  }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

  Size read_header() {
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes_.data()), bytes_.size());
    jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(&jpeg_, TRUE);
    return checked_picture_size(jpeg_.image_width, jpeg_.image_height, name_);
  }

  Bitmap decode() {
    Bitmap picture{read_header()};
    const bool has_inks = jpeg_.out_color_space == JCS_CMYK;
    if (!has_inks) jpeg_.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&jpeg_);
    for (int y = 0; y < picture.size().height; ++y) {
      auto* row = reinterpret_cast<JSAMPLE*>(picture.row(y).data());
      jpeg_read_scanlines(&jpeg_, &row, 1);
    }
    if (has_inks) std::transform(picture.pixels().begin(), picture.pixels().end(), picture.pixels().begin(), printed);
    return upright(std::move(picture), orientation());
  }

 private:
  static std::string_view name_in(j_common_ptr jpeg) { return static_cast<JpegDecoder*>(jpeg->client_data)->name_; }

  static void fail(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> cause{};
    jpeg->err->format_message(jpeg, cause.data());
    throw damaged(name_in(jpeg), cause.data());
  }

  /// Each of the four is how much paper its ink leaves bare.
  static Color printed(Color inks) {
    const auto under_black = [&](int bare) { return static_cast<std::uint8_t>(bare * inks.a / 255); };
    return {under_black(inks.r), under_black(inks.g), under_black(inks.b), UINT8_MAX};
  }

  [[nodiscard]] int orientation() const {
    for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view notes{reinterpret_cast<const char*>(marker->data), marker->data_length};
      if (notes.starts_with("Exif")) return exif_orientation(notes);
    }
    return 1;
  }

  std::string_view bytes_;
  std::string_view name_;
  jpeg_error_mgr errors_{};
  jpeg_decompress_struct jpeg_{};
};

}  // namespace

Bitmap decode_jpeg(std::string_view bytes, std::string_view name) { return JpegDecoder{bytes, name}.decode(); }

Size jpeg_size(std::string_view bytes, std::string_view name) { return JpegDecoder{bytes, name}.read_header(); }

}  // namespace brazier
