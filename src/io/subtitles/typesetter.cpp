#include "io/subtitles/typesetter.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <span>
#include <utility>

#include "core/keys/words.h"

namespace brazier {
namespace {

/// Whatever a script's units are, vector.tolerance counts pixels of such a screen.
Size screen_for(Size video) {
  constexpr double shorter_side = 1080;
  const double aspect = std::clamp(static_cast<double>(video.width) / video.height, 0.125, 8.0);
  const auto side = [&](double ratio) { return static_cast<int>(std::lround(shorter_side * std::max(1.0, ratio))); };
  return {side(aspect), side(1 / aspect)};
}

}  // namespace

Typesetter::Typesetter(const Script& script, std::optional<Size> video, const std::string& font_folder)
    : library_{ass_library_init()} {
  ass_set_message_cb(library_.get(), on_message, this);
  ass_set_extract_fonts(library_.get(), 1);
  if (!font_folder.empty()) ass_set_fonts_dir(library_.get(), font_folder.c_str());
  renderer_.reset(ass_renderer_init(library_.get()));
  track_.reset(ass_new_track(library_.get()));
  if (!renderer_ || !track_) throw std::bad_alloc{};
  load(script);

  // A side that the script leaves out is worked out as every player does.
  int& width = track_->PlayResX;
  int& height = track_->PlayResY;
  if (width <= 0 && height <= 0) height = 288;
  if (height <= 0) height = width == 1280 ? 1024 : std::max(1, static_cast<int>(width * 0.75));
  if (width <= 0) width = height == 1024 ? 1280 : static_cast<int>(std::min(height * 4.0 / 3, 1e9));

  layout_ = has_layout() ? Size{track_->LayoutResX, track_->LayoutResY} : video.value_or(resolution());
  screen_ = screen_for(video.value_or(layout_));
  constexpr int cache_megabytes = 24;
  ass_set_cache_limits(renderer_.get(), 0, cache_megabytes);
  ass_set_frame_size(renderer_.get(), screen_.width, screen_.height);
  ass_set_storage_size(renderer_.get(), layout_.width, layout_.height);
  ass_set_fonts(renderer_.get(), nullptr, "sans-serif", ASS_FONTPROVIDER_AUTODETECT, nullptr, 1);
}

void Typesetter::feed(std::string text) {
  text += '\n';
  ass_process_data(track_.get(), text.data(), static_cast<int>(text.size()));
}

/// A line at a time, to learn which event each becomes, and which ones libass drops.
void Typesetter::load(const Script& script) {
  std::size_t fed = 0;
  for (const Dialogue& dialogue : script.dialogues) {
    const std::size_t offset = script.offset_of(dialogue.line);
    feed(std::string{script.text.substr(fed, offset - fed)});
    fed = offset + dialogue.line.size();
    MarkedText marked{dialogue.text};
    const int index = track_->n_events;
    feed(std::string{dialogue.line.substr(0, dialogue.line.size() - dialogue.text.size())} + marked.text);
    if (track_->n_events == index) continue;
    ASS_Event& event = track_->events[index];
    event.ReadOrder = index;
    cues_.push_back({&dialogue, event.Start, event.Start + event.Duration, event.Layer, std::move(marked.syllables),
                     std::move(marked.words), marked.is_drawing, marked.has_perspective, marked.is_placed, index});
  }
  feed(std::string{script.text.substr(fed)});

  for (const Cue& cue : cues_) {
    if (!cue.is_placed) std::swap(track_->events[cue.event], track_->events[unplaced_events_++]);
  }
  std::vector<int> moved_to(track_->n_events);
  for (int i = 0; i < track_->n_events; ++i) moved_to[track_->events[i].ReadOrder] = i;
  for (Cue& cue : cues_) cue.event = moved_to[cue.event];
}

AssScale Typesetter::scale() const {
  const Pair drawing{static_cast<double>(track_->PlayResX) / screen_.width,
                     static_cast<double>(track_->PlayResY) / screen_.height};
  const double blur = static_cast<double>(layout_.height) / screen_.height;
  return {drawing, scales_borders() ? drawing[1] : blur, blur};
}

double Typesetter::letter_height(const Cue& cue) const {
  const std::span<const ASS_Style> styles{track_->styles, static_cast<std::size_t>(track_->n_styles)};
  const auto size_of = [&](std::string_view name) {
    const auto named = std::find_if(styles.rbegin(), styles.rend(), [&](auto& style) { return style.Name == name; });
    const ASS_Style& style = name.empty() || named == styles.rend() ? styles[track_->events[cue.event].Style] : *named;
    return LetterSize{style.FontSize, style.ScaleY};
  };
  return brazier::letter_height(cue.dialogue->text, size_of) / scale().drawing[1];
}

void Typesetter::settle_collisions(const AssClock& clock, std::int64_t until, const CancelCheck& check_cancel) {
  std::set<std::int64_t> entrances;
  for (const Cue& cue : cues_) {
    if (!cue.is_placed && cue.start < until) entrances.insert(clock.first_frame_from(cue.start));
  }
  for (const std::int64_t frame : entrances) {
    draw_events(0, unplaced_events_, clock.milliseconds(frame));
    check_cancel();
  }
}

/// An event remembers the place that it took when it first appeared, so it stays there when it is drawn alone.
Typesetter::Picture Typesetter::draw(const Cue& cue, std::int64_t milliseconds) {
  return draw_events(cue.event, 1, milliseconds);
}

const ASS_Image* Typesetter::draw_in_own_colors(const Cue& cue, std::int64_t milliseconds) {
  std::string own{cue.dialogue->text};
  char*& text = track_->events[cue.event].Text;
  char* const marked = std::exchange(text, own.data());
  const ASS_Image* pieces = draw(cue, milliseconds).pieces;
  text = marked;
  return pieces;
}

Typesetter::Picture Typesetter::draw_events(int first, int count, std::int64_t milliseconds) {
  ASS_Track part = *track_;
  part.events += first;
  part.n_events = count;
  int change = 0;
  const ASS_Image* pieces = ass_render_frame(renderer_.get(), &part, milliseconds, &change);
  return {pieces, change != 0};
}

/// libass tells of a missing font only in its log. It says the same of a font that lacks one letter, but not the first
/// time that the font is named.
void Typesetter::on_message(int /*level*/, const char* format, va_list arguments, void* typesetter) {
  if (!std::string_view{format}.starts_with("fontselect:")) return;
  std::array<char, 1024> buffer{};
  static_cast<void>(std::vsnprintf(buffer.data(), buffer.size(), format, arguments));
  const std::string_view message{buffer.data()};
  const std::size_t open = message.find('(');
  const std::size_t arrow = message.find(") -> ");
  if (open == std::string_view::npos || arrow == std::string_view::npos) return;
  const std::string font{message.substr(open + 1, message.find(',', open) - open - 1)};
  auto& self = *static_cast<Typesetter*>(typesetter);
  if (!self.fonts_seen_.insert(font).second || message.find("Using default") > open) return;
  self.warnings_.push_back(fmt::format(
      "the font {} is not installed, so the fire is fitted to {}; where the font is, it will not sit on the letters",
      in_quotes(font), in_quotes(trimmed(message.substr(message.rfind(',') + 1)))));
}

}  // namespace brazier
