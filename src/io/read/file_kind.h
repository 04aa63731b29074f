#pragma once

#include <cstddef>
#include <string_view>

#include "brazier/error.h"

namespace brazier {

constexpr std::size_t max_image_bytes = std::size_t{1} << 30;
constexpr std::size_t max_svg_bytes = std::size_t{128} << 20;
constexpr std::size_t max_atlas_bytes = std::size_t{16} << 20;

/// What a file of pictures or sound is. Its signature decides; and its name, for a kind that may have none.
struct FileKind {
  /// `media` is a still that is left to the host.
  enum class Reader { none, png, jpeg, bmp, tga, gif, webp, media, svg, video, atlas, sound };

  static FileKind of(std::string_view bytes, std::string_view name);

  Reader reader = Reader::none;
  std::string_view format{};  ///< as Media calls it
  std::string_view title{};   ///< such as "a Photoshop document"; empty for a file of no known kind

  [[nodiscard]] bool is_bitmap() const { return reader >= Reader::png && reader <= Reader::media; }
  [[nodiscard]] std::size_t max_bytes() const {
    return reader == Reader::atlas ? max_atlas_bytes : reader == Reader::svg ? max_svg_bytes : max_image_bytes;
  }
  /// For a file that is no bitmap, where one is needed.
  [[nodiscard]] Error refusal(std::string_view name) const;
};

}  // namespace brazier
