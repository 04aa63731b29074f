#include "io/media/system_media.h"

#include <fmt/format.h>
#include <gdk-pixbuf/gdk-pixbuf.h>

#include <new>

#include "core/grid/plane.h"
#include "core/keys/words.h"
#include "io/media/ffmpeg_sound.h"
#include "io/media/ffmpeg_video.h"
#include "io/media/pango_font.h"
#include "io/media/rsvg_picture.h"
#include "io/owned.h"
#include "io/read/byte_reader.h"

namespace brazier {
namespace {

/// Asking for no pixels stops the decoder at the header.
void stop_if_too_large(GdkPixbufLoader* loader, int width, int height, Size* size) {
  *size = {width, height};
  if (area(*size) > max_picture_pixels) gdk_pixbuf_loader_set_size(loader, 0, 0);
}

Bitmap decode_with_pixbuf(std::string_view bytes, std::string_view format, const std::string& name) {
  const Owned<GdkPixbufLoader, g_object_unref> loader{
      gdk_pixbuf_loader_new_with_type(std::string{format}.c_str(), nullptr)};
  if (!loader) throw Error{fmt::format("{} cannot be read, since this gdk-pixbuf has no {} loader", name, format)};
  Size size{1, 1};
  g_signal_connect(loader.get(), "size-prepared", G_CALLBACK(stop_if_too_large), &size);
  // Some decoders fail as they are fed, and others only at the end.
  GError* failure = nullptr;
  gdk_pixbuf_loader_write(loader.get(), reinterpret_cast<const guchar*>(bytes.data()), bytes.size(), &failure);
  gdk_pixbuf_loader_close(loader.get(), failure == nullptr ? &failure : nullptr);
  const Owned<GError, g_error_free> error{failure};
  checked_picture_size(size.width, size.height, name);
  GdkPixbuf* decoded = gdk_pixbuf_loader_get_pixbuf(loader.get());
  if (error || decoded == nullptr) throw error ? damaged(name, trimmed(error->message)) : damaged(name);

  Owned<GdkPixbuf, g_object_unref> pixbuf{gdk_pixbuf_apply_embedded_orientation(decoded)};
  if (pixbuf && gdk_pixbuf_get_has_alpha(pixbuf.get()) == FALSE)
    pixbuf.reset(gdk_pixbuf_add_alpha(pixbuf.get(), FALSE, 0, 0, 0));
  if (!pixbuf) throw std::bad_alloc{};
  return Bitmap{{gdk_pixbuf_read_pixels(pixbuf.get()),
                 {gdk_pixbuf_get_width(pixbuf.get()), gdk_pixbuf_get_height(pixbuf.get())},
                 gdk_pixbuf_get_rowstride(pixbuf.get())}};
}

class SystemMedia final : public Media {
 public:
  [[nodiscard]] std::unique_ptr<Font> installed_font(const std::string& family) const override {
    return installed_pango_font(family);
  }
  [[nodiscard]] std::unique_ptr<Font> open_font(std::string bytes, const std::string& name) const override {
    return pango_font_in(std::move(bytes), name);
  }
  [[nodiscard]] Bitmap decode(std::string_view bytes, std::string_view format, const std::string& name) const override {
    return decode_with_pixbuf(bytes, format, name);
  }
  [[nodiscard]] std::unique_ptr<SvgPicture> open_svg(std::string xml, const std::string& name) const override {
    return open_with_rsvg(std::move(xml), name);
  }
  [[nodiscard]] std::unique_ptr<MovingPicture> open_video(VideoRequest video) const override {
    return open_with_ffmpeg(std::move(video));
  }
  [[nodiscard]] std::optional<VideoClaim> claim_of_video(const MediaFile& file) const override {
    return claim_with_ffmpeg(file);
  }
  [[nodiscard]] VideoSurvey survey_video(const MediaFile& file,
                                         const std::function<void()>& check_cancel) const override {
    return survey_with_ffmpeg(file, check_cancel);
  }
  [[nodiscard]] std::unique_ptr<MovingPicture> play_video(const MediaFile& file, Size canvas, FrameRate rate,
                                                          int /*frames*/) const override {
    return play_with_ffmpeg(file, canvas, rate);
  }
  [[nodiscard]] std::unique_ptr<SoundStream> open_sound(const MediaFile& file) const override {
    return listen_with_ffmpeg(file);
  }
};

}  // namespace

const Media& system_media() {
  static const SystemMedia media;
  return media;
}

}  // namespace brazier
