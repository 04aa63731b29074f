#pragma once

#include <string_view>

namespace brazier {

/// The turn in a picture's Exif notes: from 1, which is upright, to 8. Broken notes say 1.
int exif_orientation(std::string_view exif);

/// Throws Error if it is cut short.
bool tiff_has_more_pages(std::string_view tiff, std::string_view name);

}  // namespace brazier
