// What the command reads after CLI11: a letter for the reader, and its text.

#include <string>

#include "app/mistyped.h"
#include "app/recipe_options.h"
#include "app/span.h"
#include "core/keys/words.h"
#include "fuzz.h"
#include "io/numbering.h"
#include "io/write/flipbook.h"
#include "io/write/writer.h"

namespace brazier::fuzz {
namespace {

void read_span(std::string_view text, std::int64_t max) {
  const app::Span span = app::parse_span("--frames", text, max);
  for (const std::optional<std::int64_t>& end : {span.first, span.end}) {
    const std::string digits{take_part(text, ':')};
    require(end ? *end >= 0 && *end <= max && *end == std::stoll(digits) : digits.empty());
  }
  require(text.empty());
}

void answer_word(std::string_view word) {
  for (const app::Usage& usage : {app::Usage{"brazier", {"render", "play"}, {"--help", "--version"}},
                                  app::Usage{"brazier render", {}, {"--set", "--size", "--help"}}})
    require(app::answer_to_mistyped(word, usage).find('\n') == std::string::npos);
}

void read_output(const std::string& path) {
  if (const std::optional<Numbering> numbering = Numbering::in(path)) require(numbering->name(1) != numbering->name(2));
  if (cells_of_strip(path)) require(lower_case(path).ends_with(".png"));
  require(!format_of({path, ""}).info.name.empty());
}

void apply_lines(std::string_view lines) {
  app::RecipeOptions options;
  while (!lines.empty()) options.assignments.emplace_back(take_part(lines, '\n'));
  require_saved_whole(options.applied_to(Recipe{}));
}

}  // namespace

void take(std::string_view input) {
  const std::string_view reader = take_part(input, ' ');
  if (reader == "f") read_span(input, INT32_MAX);
  if (reader == "s") read_span(input, std::int64_t{UINT32_MAX} + 1);
  if (reader == "w") answer_word(input);
  if (reader == "o") read_output(std::string{input});
  if (reader == "k") apply_lines(input);
}

}  // namespace brazier::fuzz
