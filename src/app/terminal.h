#pragma once

#include <string>
#include <string_view>

#include "brazier/recipe.h"

namespace brazier::app {

/// Makes sure that no file is opened in the place of a closed standard stream, and so gets what is meant for it. On
/// Windows it makes them carry bytes as they are, and has the console understand UTF-8 and escape sequences.
void prepare_standard_streams();
bool stderr_is_terminal();
/// Whether a double click started the program, so that its console would close with it. Only Windows can tell.
bool started_by_double_click();

/// The whole terminal, for as long as this lives: its other screen, no cursor, and keys as they are pressed.
class Terminal {
 public:
  /// Throws Error unless standard input and output are a terminal.
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  /// Gives the terminal back, stops the program as Ctrl-Z does, and takes it again when continued.
  static void suspend();

  /// In characters.
  [[nodiscard]] static Size size();
  [[nodiscard]] static bool has_true_color();
  static void write(std::string_view text);
  /// What was typed within `seconds`: it returns with the first key. A terminal that has gone types "q".
  static std::string read_keys(double seconds);

  /// The other screen, no cursor and no wrapping; and the way back.
  static constexpr std::string_view entering = "\x1b[?1049h\x1b[?25l\x1b[?7l";
  static constexpr std::string_view leaving = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
  static constexpr const char* missing =
      "play needs a terminal for its picture and its keys; to make a file, try: brazier render campfire -o fire.gif";
};

}  // namespace brazier::app
