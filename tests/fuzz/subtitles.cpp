// The parts of a script that we read ourselves. The rest is libass's.

#include "fuzz.h"
#include "io/subtitles/script.h"
#include "io/subtitles/tags.h"

void brazier::fuzz::take(std::string_view input) {
  const Script script{input, "fuzz.ass"};
  require(script.style_offset <= input.size());
  for (const Dialogue& dialogue : script.dialogues) {
    require(script.offset_of(dialogue.line) + dialogue.line.size() <= input.size());
    require(!script.fire_line(dialogue, "0:00:00.00", "0:00:01.00", "m 0 0").empty());
    require(!MarkedText{dialogue.text}.syllables.empty());
    letter_height(dialogue.text, [](std::string_view /*name*/) { return LetterSize{20, 1}; });
  }
}
