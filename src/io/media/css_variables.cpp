#include "io/media/css_variables.h"

#include <fmt/format.h>

#include "brazier/error.h"
#include "core/keys/words.h"

namespace brazier {
namespace {

/// Of variables that name variables.
constexpr int deepest_variable = 8;
constexpr std::size_t most_filled_in = std::size_t{16} << 20;

/// Where the bracket that is open at `from` closes.
std::size_t closing_bracket(std::string_view text, std::size_t from) {
  for (int open = 1; (from = text.find_first_of("()", from)) != not_found; ++from) {
    open += text[from] == '(' ? 1 : -1;
    if (open == 0) return from;
  }
  return not_found;
}

}  // namespace

void CssVariables::note(std::string_view css) {
  for (std::size_t at = 0; (at = css.find("--", at)) != not_found;) {
    const std::size_t colon = css.find_first_of(":;,(){}", at);
    if (colon == not_found) break;
    const std::size_t end = css[colon] == ':' ? css.find_first_of(";}", colon) : colon;
    if (end != colon) {
      const std::string value{trimmed(css.substr(colon + 1, end - colon - 1))};
      Variable& known = variables_.emplace(trimmed(css.substr(at, colon - at)), Variable{value}).first->second;
      known.varies = known.varies || known.value != value;
    }
    at = end;
  }
}

std::string CssVariables::filled_in(std::string_view css, std::size_t& used, int depth) const {
  constexpr std::string_view opening = "var(";
  std::string out;
  for (std::size_t at = 0; (at = css.find(opening)) != not_found;) {
    const std::size_t end = closing_bracket(css, at + opening.size());
    if (end == not_found) break;
    const std::string_view inside = css.substr(at + opening.size(), end - at - opening.size());
    const std::size_t comma = inside.find(',');
    const std::string_view name = trimmed(inside.substr(0, comma));
    const auto known = variables_.find(name);
    if (!name.starts_with("--")) {
      out += css.substr(0, end + 1);
    } else if (depth > deepest_variable || (known == variables_.end() && comma == not_found)) {
      omit_(fmt::format("uses the CSS variable {}, which has no value", in_quotes(name)));
      out += css.substr(0, end + 1);
    } else {
      if (known != variables_.end() && known->second.varies)
        omit_(
            fmt::format("gives the CSS variable {} several values, and the first is used throughout", in_quotes(name)));
      const std::string_view value =
          known != variables_.end() ? std::string_view{known->second.value} : trimmed(inside.substr(comma + 1));
      used += value.size();
      if (used > most_filled_in) throw Error{fmt::format("{} has CSS variables that grow without end", name_)};
      out.append(css.substr(0, at)).append(filled_in(value, used, depth + 1));
    }
    css.remove_prefix(end + 1);
  }
  return out.append(css);
}

}  // namespace brazier
