// A recipe's text, or after two bytes that pick a key, a value or its keyframes for --set.

#include "brazier/catalog.h"
#include "core/scene/picture.h"
#include "fuzz.h"

void brazier::fuzz::take(std::string_view input) {
  Recipe recipe;
  if (input.size() >= 2 && static_cast<std::uint8_t>(input[0]) >= 128) {
    const std::string& key = keys()[static_cast<std::uint8_t>(input[1]) % keys().size()].name;
    recipe.set((input[0] & 1) != 0 ? "animate." + key : key, input.substr(2));
  } else {
    recipe = Recipe::parse(input);
  }
  require_saved_whole(recipe);
  const Picture picture{recipe};
}
