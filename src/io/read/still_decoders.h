#pragma once

// The same code decodes these on every host. Each gives an upright picture, and throws Error for one that is cut
// short or, before decoding it, too large. `name` is the file's.

#include <string_view>

#include "io/read/bitmap.h"

namespace brazier {

Bitmap decode_png(std::string_view bytes, std::string_view name);
Bitmap decode_jpeg(std::string_view bytes, std::string_view name);
Bitmap decode_bmp(std::string_view bytes, std::string_view name);
Bitmap decode_tga(std::string_view bytes, std::string_view name);

// From the header alone, and before any turn.

Size png_size(std::string_view bytes, std::string_view name);
Size jpeg_size(std::string_view bytes, std::string_view name);

}  // namespace brazier
