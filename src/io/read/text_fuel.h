#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "brazier/fuel.h"
#include "brazier/recipe.h"
#include "io/read/loading.h"

namespace brazier {

class Font;

/// Whether a value of fuel.font is a file's name, not a family's.
bool names_font_file(std::string_view font);

/// What a value of fuel.font asks for. Throws Error when a file is not a font.
std::unique_ptr<Font> load_font(const std::string& family_or_file, Loading& loading);

/// `fuel.text`, centred and wrapped so that its letters are as large as they can be. Throws Error if it shows nothing.
Fuel text_fuel(const Recipe& recipe, const Font& font, std::vector<std::string>& warnings);

}  // namespace brazier
