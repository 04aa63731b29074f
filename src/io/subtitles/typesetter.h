#pragma once

#include <ass/ass.h>

#include <cstdarg>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "io/owned.h"
#include "io/subtitles/script.h"
#include "io/subtitles/tags.h"
#include "io/write/ass_drawing.h"
#include "io/write/sink.h"

namespace brazier {

/// In milliseconds: a line that ends later is a mistake, and would overflow the clock.
constexpr std::int64_t latest_end = std::int64_t{1000} * 3600 * 1000;

/// A line as a player sees it.
struct Cue {
  const Dialogue* dialogue = nullptr;
  std::int64_t start = 0;  ///< in milliseconds
  std::int64_t end = 0;
  int layer = 0;
  std::vector<Syllable> syllables;
  std::string words;  ///< this and the next three are as in MarkedText
  bool is_drawing = false;
  bool has_perspective = false;
  bool is_placed = false;
  int event = 0;  ///< libass's index
};

/// libass, drawing one line at a time where a player would, on a screen of the video's shape.
class Typesetter {
 public:
  /// `script` must outlive the typesetter.
  Typesetter(const Script& script, std::optional<Size> video, const std::string& font_folder);
  Typesetter(const Typesetter&) = delete;
  Typesetter& operator=(const Typesetter&) = delete;

  /// In the script's order.
  [[nodiscard]] const std::vector<Cue>& cues() const { return cues_; }
  /// The script's PlayResX and PlayResY, or what players take them for.
  [[nodiscard]] Size resolution() const { return {track_->PlayResX, track_->PlayResY}; }
  [[nodiscard]] Size screen() const { return screen_; }
  /// Whether the script has LayoutResX and LayoutResY. Otherwise blur and perspective go by the video's size.
  [[nodiscard]] bool has_layout() const { return track_->LayoutResX > 0 && track_->LayoutResY > 0; }
  [[nodiscard]] bool scales_borders() const { return track_->ScaledBorderAndShadow != 0; }
  /// Of one pixel of the screen.
  [[nodiscard]] AssScale scale() const;
  /// In pixels of the screen.
  [[nodiscard]] double letter_height(const Cue& cue) const;

  /// Plays the script up to a time, so that lines which overlap push each other aside. Call it before draw().
  void settle_collisions(const AssClock& clock, std::int64_t until, const CancelCheck& check_cancel);

  struct Picture {
    const ASS_Image* pieces;  ///< a list, valid until the next draw(); each colour is a Mark
    bool has_changed;         ///< since the last draw()
  };
  Picture draw(const Cue& cue, std::int64_t milliseconds);
  /// The pieces as a player has them, with no Marks.
  const ASS_Image* draw_in_own_colors(const Cue& cue, std::int64_t milliseconds);

  /// A sentence for each font that has been found missing.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  static void on_message(int level, const char* format, va_list arguments, void* typesetter);

  void load(const Script& script);
  void feed(std::string text);
  Picture draw_events(int first, int count, std::int64_t milliseconds);

  std::set<std::string> fonts_seen_;
  std::vector<std::string> warnings_;
  Owned<ASS_Library, ass_library_done> library_;
  Owned<ASS_Renderer, ass_renderer_done> renderer_;
  Owned<ASS_Track, ass_free_track> track_;
  std::vector<Cue> cues_;
  int unplaced_events_ = 0;  ///< they come first in the track
  Size layout_;              ///< what blur is measured on
  Size screen_;
};

}  // namespace brazier
