#include "io/media/rsvg_picture.h"

#include <fmt/format.h>
#include <librsvg/rsvg.h>

#include "brazier/error.h"
#include "core/keys/words.h"
#include "io/media/cairo_canvas.h"
#include "io/media/svg_source.h"

namespace brazier {
namespace {

/// The document has no address, so librsvg follows none of its links but `data:` ones.
class RsvgPicture final : public SvgPicture {
 public:
  RsvgPicture(SvgSource source, std::string name) : name_{std::move(name)}, omissions_{std::move(source.omissions)} {
    const Owned<GInputStream, g_object_unref> stream{
        g_memory_input_stream_new_from_data(source.text.data(), std::ssize(source.text), nullptr)};
    GError* failure = nullptr;
    // The source has been held to our own limits, and has no entities left that could multiply.
    handle_.reset(
        rsvg_handle_new_from_stream_sync(stream.get(), nullptr, RSVG_HANDLE_FLAG_UNLIMITED, nullptr, &failure));
    if (!handle_) throw unusable(failure);
    rsvg_handle_set_dpi(handle_.get(), 96);
    if (rsvg_handle_get_intrinsic_size_in_pixels(handle_.get(), &page_.width, &page_.height) != FALSE) return;
    gboolean has_view_box = FALSE;
    rsvg_handle_get_intrinsic_dimensions(handle_.get(), nullptr, nullptr, nullptr, nullptr, &has_view_box, &page_);
    if (has_view_box == FALSE) {
      const RsvgRectangle any{0, 0, 1024, 1024};
      RsvgRectangle ink{};
      rsvg_handle_get_geometry_for_layer(handle_.get(), nullptr, &any, &ink, nullptr, nullptr);
      page_ = {0, 0, ink.x + ink.width, ink.y + ink.height};
    }
    page_.x = page_.y = 0;
  }

  [[nodiscard]] Pair page() const override { return {page_.width, page_.height}; }
  [[nodiscard]] std::vector<std::string> omissions() const override { return omissions_; }

  [[nodiscard]] Bitmap draw(Size canvas, Pair corner, Pair extent) const override {
    return drawn_with_cairo(canvas, [&](cairo_t* pen) {
      cairo_translate(pen, corner[0], corner[1]);
      cairo_scale(pen, extent[0] / page_.width, extent[1] / page_.height);
      GError* failure = nullptr;
      if (rsvg_handle_render_document(handle_.get(), pen, &page_, &failure) == FALSE) throw unusable(failure);
    });
  }

 private:
  [[nodiscard]] Error unusable(GError* failure) const {
    const Owned<GError, g_error_free> error{failure};
    return Error{fmt::format("{} is not a usable SVG: {}", name_, error ? trimmed(error->message) : "it has no size")};
  }

  std::string name_;
  std::vector<std::string> omissions_;
  Owned<RsvgHandle, g_object_unref> handle_;
  RsvgRectangle page_{};  ///< in the document's own units
};

}  // namespace

std::unique_ptr<SvgPicture> open_with_rsvg(std::string xml, const std::string& name) {
  return std::make_unique<RsvgPicture>(SvgSource{std::move(xml), name}, name);
}

}  // namespace brazier
