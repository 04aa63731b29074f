#include "app/mistyped.h"

#include <fmt/format.h>

#include <algorithm>

#include "brazier/catalog.h"
#include "core/keys/words.h"

namespace brazier::app {
namespace {

bool has_name(const auto& items, std::string_view name) {
  return std::any_of(items.begin(), items.end(), [&](const auto& item) { return item.name == name; });
}

std::string nearest_or(std::string_view typed, const std::vector<std::string>& names, std::string_view advice) {
  return guess_or(typed, {names.begin(), names.end()}, advice);
}

}  // namespace

std::string answer_to_mistyped(std::string_view word, const Usage& usage) {
  const bool is_option = word.starts_with('-');
  const std::string_view typed = is_option ? word.substr(0, word.find('=')) : word;
  const std::string bare{typed.substr(std::min(typed.find_first_not_of('-'), typed.size()))};
  const std::string see_help = fmt::format("see {} --help", usage.name);
  // With two dashes, "-size" and "help" are found too.
  std::string advice = nearest_or("--" + bare, usage.options, see_help);

  if (is_option) {
    const bool takes_keys = std::find(usage.options.begin(), usage.options.end(), "--set") != usage.options.end();
    if (takes_keys && advice == see_help && has_name(keys(), bare))
      advice = fmt::format("for that key, write --set {}=VALUE", bare);
    if (advice == see_help && !usage.commands.empty())
      advice = "name a command first, as in: brazier render campfire -o fire.gif";
    return fmt::format("unknown option {}; {}", in_quotes(typed), advice);
  }
  if (usage.commands.empty()) return fmt::format("{} is one argument too many; {}", in_quotes(typed), see_help);
  advice = has_name(presets(), typed)
               ? fmt::format("to write that preset to a file, try: brazier render {0} -o {0}.webp", typed)
               : nearest_or(typed, usage.commands, advice);
  return fmt::format("unknown command {}; {}", in_quotes(typed), advice);
}

}  // namespace brazier::app
