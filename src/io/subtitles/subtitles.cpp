#include "brazier/subtitles.h"

#include <fmt/format.h>
#include <glib.h>

#include <array>
#include <filesystem>
#include <map>

#include "core/engines/clip_keys.h"
#include "core/keys/toml_reader.h"
#include "core/recipe/ass_keys.h"
#include "io/path.h"
#include "io/read/text_fuel.h"
#include "io/subtitles/choice.h"
#include "io/subtitles/line_fire.h"
#include "io/system/transaction.h"
#include "io/write/destination.h"

namespace brazier {
namespace {

class SubtitleJob {
 public:
  SubtitleJob(const Recipe& recipe, const std::string& input, const SubtitleOptions& options, Transaction& transaction)
      : options_{options},
        transaction_{transaction},
        input_{input},
        recipe_{load(recipe)},
        clock_{recipe_},
        bytes_{read_script_without_fire(input)},
        script_{bytes_, input},
        typesetter_{script_, AssKeys{recipe_}.video_size, options.font_folder} {}

  BurnedSubtitles run(const std::string& output) {
    warn_of_broken_lines();
    const std::vector<const Cue*> cues = choose_cues(typesetter_.cues(), options_, input_);
    std::int64_t last_end = 0;
    for (const Cue* cue : cues) {
      check(*cue);
      last_end = std::max(last_end, cue->end);
    }
    Destination destination{Destination::Mode{&transaction_}, check_cancel()};
    File& file = destination.open(output);
    typesetter_.settle_collisions(clock_, last_end, check_cancel());
    const std::vector<Sign> signs = find_signs(typesetter_, cues, clock_, check_cancel());
    for (const Sign& sign : signs) frames_in_all_ += clock_.first_frame_from(sign.end) - sign.lines.front().first_frame;
    warn_of_script(signs);

    keep_border_scale(file);
    int lines = 0;
    for (const auto& [offset, place] : places_for_fire(signs)) {
      copy_up_to(offset, file);
      if (burn(*place.sign, *place.before->dialogue, file)) lines += static_cast<int>(place.sign->lines.size());
    }
    copy_up_to(bytes_.size(), file);
    if (signs.empty()) {
      warn("none of the chosen lines is ever on the screen with room around it, so there is no fire");
    } else if (lines == 0) {
      warn("the heat never reaches the lowest of paint.levels on the chosen lines, so there is no fire");
    }
    destination.close();
    transaction_.commit();
    return {lines, destination.bytes()};
  }

 private:
  struct Place {
    const Sign* sign;
    const Cue* before;  ///< the line that its fire is written before, and on the layer of
  };

  void warn_of_broken_lines() const {
    if (!script_.broken_lines.empty()) {
      warn(fmt::format(
          "{}this Dialogue line has too few columns, so players skip it{}",
          place_prefix(input_, script_.broken_lines.front()),
          script_.broken_lines.size() > 1 ? fmt::format(" and {} more", script_.broken_lines.size() - 1) : ""));
    }
  }

  void warn_of_script(const std::vector<Sign>& signs) const {
    for (const std::string& warning : typesetter_.warnings()) warn(warning);
    if (AssKeys{recipe_}.video_size) return;
    // The second is what converters write when they know nothing of the video.
    const Size resolution = typesetter_.resolution();
    if (!script_.has_resolution || resolution == Size{384, 288}) {
      return warn(
          fmt::format("{} does not give the video's size in PlayResX and PlayResY, so the fire fits a video of the "
                      "shape {}x{}; for another shape, give --size (ass.video_size)",
                      input_, resolution.width, resolution.height));
    }
    if (typesetter_.has_layout()) return;
    for (const Sign& sign : signs) {
      for (const Appearance& line : sign.lines) {
        if (!line.cue->has_perspective) continue;
        return warn(
            fmt::format("{}with no LayoutResX and LayoutResY, the perspective of \\frx and \\fry depends on the "
                        "video's size; unless that is {}x{}, give --size (ass.video_size), or the fire will miss the "
                        "letters",
                        place_prefix(input_, line.cue->dialogue->number), resolution.width, resolution.height));
      }
    }
  }

  void check(const Cue& cue) const {
    const Dialogue& dialogue = *cue.dialogue;
    const auto refusal = [&](std::string_view problem) {
      return Error{place_prefix(input_, dialogue.number) + std::string{problem}, {}, dialogue.number};
    };
    if (g_utf8_validate(dialogue.text.data(), std::ssize(dialogue.text), nullptr) == FALSE)
      throw refusal("the text is not UTF-8; save the script as UTF-8, as Aegisub does");
    if (cue.end <= cue.start) return;
    if (cue.end > latest_end) throw refusal("the line ends after more than 1000 hours");
    const std::int64_t frames = clock_.first_frame_from(cue.end) - clock_.first_frame_from(cue.start);
    if (frames > max_frames)
      throw refusal(fmt::format("the line lasts {} frames, and the limit is {}", frames, max_frames));
  }

  /// A sign's fire goes before its lowest layer. Within a layer, later events cover earlier ones, so it also goes
  /// before all burning letters that share the screen with it, or the lower row of a duet would burn over the upper
  /// one. A drawing is not letters: it may be the panel that the sign is written on.
  [[nodiscard]] std::multimap<std::size_t, Place> places_for_fire(const std::vector<Sign>& signs) const {
    // Cues lie in the script's order.
    const auto is_below = [](const Cue* a, const Cue* b) { return std::pair{a->layer, a} < std::pair{b->layer, b}; };
    std::vector<const Cue*> lowest;
    for (const Sign& sign : signs) {
      const Cue*& cue = lowest.emplace_back(sign.lines.front().cue);
      for (const auto* lines : {&sign.lines, &sign.unchosen}) {
        for (const Appearance& line : *lines) cue = std::min(cue, line.cue, is_below);
      }
    }
    std::multimap<std::size_t, Place> places;
    for (std::size_t i = 0; i < signs.size(); ++i) {
      const Cue* first = lowest[i];
      for (std::size_t other = 0; other < signs.size(); ++other) {
        const bool meets = signs[other].start < signs[i].end && signs[i].start < signs[other].end;
        if (meets && lowest[other]->layer == first->layer && (!lowest[other]->is_drawing || lowest[i]->is_drawing))
          first = std::min(first, lowest[other]);
      }
      places.emplace(script_.offset_of(first->dialogue->line), Place{&signs[i], first});
      report();
    }
    return places;
  }

  /// libass scales the borders of what ffmpeg wrote before 2020, and knows such a script by its having one style. With
  /// the fire's as a second, it must be told.
  void keep_border_scale(File& file) {
    if (!script_.ffmpeg_header_offset || !typesetter_.scales_borders()) return;
    copy_up_to(*script_.ffmpeg_header_offset, file);
    file.write(fmt::format("ScaledBorderAndShadow: yes{}", script_.line_end));
  }

  void copy_up_to(std::size_t offset, File& file) {
    if (!has_style_ && script_.style_offset <= offset) {
      file.write(script_.text.substr(copied_, script_.style_offset - copied_));
      file.write(script_.style_lines);
      copied_ = script_.style_offset;
      has_style_ = true;
    }
    file.write(script_.text.substr(copied_, offset - copied_));
    copied_ = offset;
  }

  /// Returns whether there was any fire.
  bool burn(const Sign& sign, const Dialogue& before, File& file) {
    const Window window{sign};
    LineFire fire{recipe_, typesetter_, sign, window};
    // At another frame rate too, the fire comes and goes with its sign.
    const auto time_before = [&](std::int64_t frame) {
      return ass_time(std::clamp(clock_.centiseconds_before(frame), sign.start / 10, sign.end / 10));
    };
    bool has_fire = false;
    for (std::int64_t frame = window.first_frame; frame < window.first_frame + std::ssize(window.moments); ++frame) {
      for (const std::string& drawing : fire.next(clock_.milliseconds(frame))) {
        file.write(script_.fire_line(before, time_before(frame), time_before(frame + 1), drawing));
        has_fire = true;
      }
      ++frames_done_;
      report();
    }
    return has_fire;
  }

  [[nodiscard]] CancelCheck check_cancel() const {
    return [this] { report(); };
  }

  void report() const {
    const double done = static_cast<double>(frames_done_) / std::max(1.0, static_cast<double>(frames_in_all_));
    if (options_.monitor.progress && !options_.monitor.progress(done)) throw Cancelled{};
  }

  [[nodiscard]] Recipe load(const Recipe& recipe) const {
    const Scene scene = load_scene(stripped_for_lines(recipe), options_.read);
    transaction_.protect(scene.files);
    for (const std::string& warning : scene.warnings) warn(warning);
    return scene.recipe;
  }

  void warn(const std::string& message) const {
    if (options_.monitor.warn) options_.monitor.warn(message);
  }

  const SubtitleOptions& options_;
  Transaction& transaction_;
  const std::string& input_;
  Recipe recipe_;
  AssClock clock_;
  std::string bytes_;
  Script script_;
  Typesetter typesetter_;
  std::size_t copied_ = 0;
  bool has_style_ = false;
  std::int64_t frames_in_all_ = 0;
  std::int64_t frames_done_ = 0;
};

}  // namespace

BurnedSubtitles burn_subtitles(const Recipe& recipe, const std::string& input, const std::string& output,
                               const SubtitleOptions& options) {
  const Target target{output};
  std::error_code ignored;
  if (!options.font_folder.empty() && !std::filesystem::is_directory(path_of(options.font_folder), ignored))
    throw Error{fmt::format("there is no folder {} to take fonts from", options.font_folder)};
  Transaction transaction;
  transaction.protect(options.inputs);
  for (const auto& font : std::filesystem::directory_iterator{path_of(options.font_folder), ignored}) {
    // Scripts are often kept beside their fonts.
    if (names_font_file(name_of(font.path().filename()))) transaction.protect(std::array{name_of(font.path())});
  }
  if (target.is_stream) transaction.protect(std::array{input});  // only a whole new file may take its place
  return SubtitleJob{recipe, input, options, transaction}.run(output);
}

}  // namespace brazier
