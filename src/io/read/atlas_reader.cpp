#include "io/read/atlas_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <span>

#include "brazier/error.h"
#include "core/keys/words.h"
#include "io/read/atlas_names.h"
#include "io/read/lines.h"

namespace brazier {
namespace {

/// Its members are sorted by name. One that kept their order would take quadratic time to read.
using AtlasJson = nlohmann::json;

constexpr std::size_t most_atlas_tags = 1024;
constexpr std::size_t most_atlas_layers = 256;

/// A rectangle that the atlas lists.
struct AtlasEntry {
  const AtlasJson* json;
  int page;
};

/// One moment: an entry, or one for each of Aseprite's layers, from the bottom.
struct AtlasDrawing {
  FrameName name;
  std::vector<AtlasEntry> entries;
};

struct AtlasClip {
  std::string name;
  std::vector<int> drawings;
  double fps = 0;
  bool loops = false;
};

Error bad_atlas(std::string_view name, std::string_view cause) {
  return Error{fmt::format("{} is not a usable atlas: {}", name, cause)};
}

const AtlasJson& member_or_empty(const AtlasJson& object, const char* key) {
  static const AtlasJson empty = AtlasJson::object();
  return object.contains(key) ? object.at(key) : empty;
}

std::vector<int> played(std::vector<int> drawings, std::string_view direction) {
  if (direction.ends_with("reverse")) std::reverse(drawings.begin(), drawings.end());
  if (!direction.starts_with("pingpong")) return drawings;
  for (auto i = std::ssize(drawings) - 2; i > 0; --i) drawings.push_back(drawings[i]);
  return drawings;
}

class AtlasReader {
 public:
  AtlasReader(std::string_view text, std::string_view name) : name_{name} {
    constexpr int deepest = 32;
    bool in_frames = false;
    std::vector<std::string> written_order;
    root_ = AtlasJson::parse(text, [&](int depth, AtlasJson::parse_event_t event, const AtlasJson& parsed) {
      if (depth > deepest) throw bad("it is nested too deeply");
      if (event != AtlasJson::parse_event_t::key) return true;
      if (depth == 1) in_frames = parsed == "frames";
      if (depth == 2 && in_frames) written_order.push_back(parsed.get<std::string>());
      return true;
    });
    for (const AtlasJson& layer : member_or_empty(meta(), "layers")) {
      if (layer.is_object() && layers_.size() < most_atlas_layers) layers_.push_back(layer.value("name", ""));
    }
    is_aseprites_ = meta().contains("layers") || meta().contains("frameTags") ||
                    lower_case(meta().value("app", "")).find("sprite") != not_found;
    // Phaser 3's own form has a list of pages, each with its frames.
    if (!root_.contains("frames") && root_.contains("textures")) {
      for (const AtlasJson& page : root_.at("textures")) add_page(page.value("image", ""), member(page, "frames"), {});
    } else {
      add_page(meta().value("image", ""), member(root_, "frames"), written_order);
    }
  }

  /// As Phaser lists them, or else PixiJS, or else Aseprite, or else as the frames' names tell. At least one.
  [[nodiscard]] std::vector<AtlasClip> clips() const {
    std::vector<AtlasClip> all;
    for (const AtlasJson& phaser : member_or_empty(root_, "anims")) {
      all.push_back({phaser.value("key", ""), {}, phaser.value("frameRate", 0.0), phaser.value("repeat", 0.0) < 0});
      for (const AtlasJson& use : member(phaser, "frames")) all.back().drawings.push_back(named(member(use, "frame")));
    }
    if (!all.empty()) return all;
    for (const auto& pixi : member_or_empty(root_, "animations").items()) {
      all.push_back({pixi.key(), {}});
      for (const AtlasJson& name : pixi.value()) all.back().drawings.push_back(named(name));
    }
    if (all.empty()) all = tagged();
    return all.empty() ? numbered() : all;
  }

  SheetAnimation animation(std::string_view wanted, std::vector<std::string>& warnings) const {
    const std::vector<AtlasClip> all = clips();
    const AtlasClip& clip = wanted.empty() ? likeliest(all, warnings) : chosen(all, wanted);
    if (clip.drawings.empty()) throw bad("it has no frames");

    SheetAnimation animation{pages_, {}, {}, meta().value("premultipliedAlpha", false)};
    // Until its extent is known, the frame has the pivots at 0, 0.
    Box extent;
    for (const int drawing : clip.drawings) {
      const std::vector<AtlasEntry>& entries = drawings_[drawing].entries;
      SheetFrame& frame = animation.frames.emplace_back();
      frame.seconds = seconds_of(*entries.front().json, clip.fps > 0 ? clip.fps : meta().value("frameRate", 0.0));
      for (const AtlasEntry& entry : entries) {
        const Box untrimmed = around_pivot(*entry.json);
        extent = extent.joined(untrimmed);
        frame.cels.push_back(cel_of(entry, untrimmed));
      }
    }
    animation.size = checked_picture_size(extent.size().width, extent.size().height, name_);
    for (SheetFrame& frame : animation.frames) {
      for (SheetCel& cel : frame.cels) {
        cel.left -= extent.left;
        cel.top -= extent.top;
      }
    }
    return animation;
  }

 private:
  [[nodiscard]] Error bad(std::string_view cause) const { return bad_atlas(name_, cause); }
  [[nodiscard]] const AtlasJson& meta() const { return member_or_empty(root_, "meta"); }

  [[nodiscard]] const AtlasJson& member(const AtlasJson& object, const std::string& key) const {
    if (!object.contains(key)) throw bad(fmt::format("{} is missing", in_quotes(key)));
    return object.at(key);
  }

  [[nodiscard]] int whole_in(const AtlasJson& object, const char* key, int least) const {
    constexpr int most = 1'000'000;
    const AtlasJson& value = member(object, key);
    if (value.is_number() && value.get<double>() >= least && value.get<double>() <= most) return value.get<int>();
    throw bad(fmt::format("\"{}\" is {}, and should be a number from {} to {}", key,
                          value.is_string() ? "a text" : in_quotes(value.dump()), least, most));
  }

  [[nodiscard]] Size size_in(const AtlasJson& box) const { return {whole_in(box, "w", 1), whole_in(box, "h", 1)}; }

  // The frames.

  void add_page(std::string image, const AtlasJson& frames, const std::vector<std::string>& keys) {
    const int page = static_cast<int>(pages_.size());
    pages_.push_back(std::move(image));
    for (const std::string& key : keys) add_entry(key, {&member(frames, key), page});
    if (!frames.is_array()) return;
    for (const AtlasJson& frame : frames) add_entry(frame.value("filename", ""), {&frame, page});
  }

  void add_entry(const std::string& written, AtlasEntry entry) {
    FrameName name{written, is_aseprites_ || written.ends_with(".aseprite") || written.ends_with(".ase"), layers_};
    const auto [moment, is_new] = by_moment_.try_emplace({name.series, name.number}, std::ssize(drawings_));
    if (!is_new && drawings_[moment->second].name.layer != name.layer) {
      drawings_[moment->second].entries.push_back(entry);
      has_layers_ = true;
    } else {
      moment->second = static_cast<int>(drawings_.size());
      drawings_.push_back({std::move(name), {entry}});
    }
    by_name_[written] = moment->second;
  }

  /// With no pivot, a frame turns about its middle, as in Phaser.
  [[nodiscard]] Box around_pivot(const AtlasJson& entry) const {
    constexpr double farthest = 16;
    const Size size = size_in(entry.contains("sourceSize") ? entry.at("sourceSize") : member(entry, "frame"));
    const AtlasJson& pivot = member_or_empty(entry, entry.contains("anchor") ? "anchor" : "pivot");
    const auto start = [&](const char* axis, int length) {
      return -static_cast<int>(std::lround(std::clamp(pivot.value(axis, 0.5), -farthest, farthest) * length));
    };
    return Box::at(start("x", size.width), start("y", size.height), size);
  }

  [[nodiscard]] SheetCel cel_of(const AtlasEntry& entry, const Box& untrimmed) const {
    const AtlasJson& box = member(*entry.json, "frame");
    SheetCel cel{{}, entry.page, untrimmed.left, untrimmed.top, entry.json->value("rotated", false)};
    Size size = size_in(box);
    if (cel.is_turned) std::swap(size.width, size.height);
    cel.box = Box::at(whole_in(box, "x", 0), whole_in(box, "y", 0), size);
    if (entry.json->contains("spriteSourceSize")) {
      cel.left += whole_in(entry.json->at("spriteSourceSize"), "x", 0);
      cel.top += whole_in(entry.json->at("spriteSourceSize"), "y", 0);
    }
    return cel;
  }

  [[nodiscard]] std::optional<double> seconds_of(const AtlasJson& entry, double fps) const {
    if (entry.contains("duration")) return whole_in(entry, "duration", 1) / 1000.0;
    return fps > 0 ? std::optional{1 / std::clamp(fps, 0.001, 1000.0)} : std::nullopt;
  }

  // The animations.

  [[nodiscard]] int named(const AtlasJson& name) const {
    const auto drawing = by_name_.find(name.get<std::string>());
    if (drawing == by_name_.end()) throw bad(fmt::format("it has no frame {}", in_quotes(name.get<std::string>())));
    return drawing->second;
  }

  /// Of each drawing's name and its place in the atlas.
  [[nodiscard]] std::vector<int> drawings_where(const auto& is_taken) const {
    std::vector<int> taken;
    for (int i = 0; i < std::ssize(drawings_); ++i) {
      if (is_taken(drawings_[i].name, i)) taken.push_back(i);
    }
    return taken;
  }

  [[nodiscard]] std::vector<int> by_number(std::vector<int> drawings) const {
    std::stable_sort(drawings.begin(), drawings.end(),
                     [&](int a, int b) { return drawings_[a].name.number < drawings_[b].name.number; });
    return drawings;
  }

  /// A tag counts the frames of Aseprite's document. It lists them all, even if only some frames were exported.
  [[nodiscard]] std::vector<AtlasClip> tagged() const {
    const AtlasJson& tags = member_or_empty(meta(), "frameTags");
    if (tags.size() > most_atlas_tags) throw bad(fmt::format("it has more than {} tags", most_atlas_tags));
    const auto count = std::ssize(drawings_);
    const auto is_within = [&](const AtlasJson& tag) { return whole_in(tag, "to", 0) < count; };
    const bool is_whole = std::all_of(tags.begin(), tags.end(), is_within);
    const bool is_split = !drawings_where([](const FrameName& name, int) { return !name.tag.empty(); }).empty();
    const bool keeps_numbers = count > 0 && (is_whole ? has_layers_ : drawings_.front().name.number > 0);
    std::vector<AtlasClip> all;
    for (const AtlasJson& tag : tags) {
      const std::string title = tag.value("name", "");
      const int first = whole_in(tag, "from", 0);
      const int last = whole_in(tag, "to", first);
      std::vector<int> run = drawings_where([&](const FrameName& name, int place) {
        if (is_split) return name.tag == title;
        if (keeps_numbers) return name.number >= first && name.number <= last;
        return is_whole ? place >= first && place <= last : last - first + 1 == count;
      });
      if (has_layers_) run = by_number(std::move(run));
      if (!run.empty()) all.push_back({title, played(std::move(run), tag.value("direction", ""))});
    }
    return all;
  }

  /// Packers sort names as text, or by size. Frames that are not numbered play as they are listed.
  [[nodiscard]] std::vector<AtlasClip> numbered() const {
    std::vector<AtlasClip> all;
    std::map<std::string_view, std::size_t> by_series;
    for (int i = 0; i < std::ssize(drawings_); ++i) {
      const auto [series, is_new] = by_series.try_emplace(drawings_[i].name.series, all.size());
      if (is_new) all.push_back({drawings_[i].name.title(), {}});
      all[series->second].drawings.push_back(i);
    }
    for (AtlasClip& clip : all) clip.drawings = by_number(std::move(clip.drawings));
    const auto moves = [](const AtlasClip& clip) { return clip.drawings.size() > 1; };
    if (std::stable_partition(all.begin(), all.end(), moves) != all.begin()) return all;
    return {AtlasClip{{}, drawings_where([](const FrameName&, int) { return true; })}};
  }

  static std::string listed(const std::vector<AtlasClip>& all) {
    constexpr std::size_t most_listed = 12;
    std::vector<std::string> names;
    for (const AtlasClip& clip : std::span{all}.first(std::min(all.size(), most_listed)))
      names.push_back(in_quotes(clip.name));
    if (all.size() > most_listed) names.emplace_back("another");
    return one_of(names);
  }

  const AtlasClip& likeliest(const std::vector<AtlasClip>& all, std::vector<std::string>& warnings) const {
    const auto loops = [](const AtlasClip& clip) { return clip.loops; };
    const auto looping = std::find_if(all.begin(), all.end(), loops);
    const AtlasClip& clip = looping != all.end() ? *looping : all.front();
    if (all.size() > 1 && std::count_if(all.begin(), all.end(), loops) != 1) {
      warnings.push_back(fmt::format("{} has {} animations, and {} is used; fuel.animation chooses {}", name_,
                                     all.size(), in_quotes(clip.name), listed(all)));
    }
    return clip;
  }

  /// Our own are "fire_loop" to Phaser, and "loop" to PixiJS.
  [[nodiscard]] const AtlasClip& chosen(const std::vector<AtlasClip>& all, std::string_view wanted) const {
    const std::string lower = lower_case(trimmed(wanted));
    const auto likeness = [&](const AtlasClip& clip) {
      const std::string name = lower_case(clip.name);
      return clip.name == wanted ? 3 : name == lower ? 2 : name.ends_with('_' + lower) ? 1 : 0;
    };
    const AtlasClip& best = *std::max_element(
        all.begin(), all.end(), [&](const AtlasClip& a, const AtlasClip& b) { return likeness(a) < likeness(b); });
    if (likeness(best) > 0) return best;
    const bool is_nameless = all.size() == 1 && best.name.empty();
    throw Error{fmt::format("{} has no animation {}; fuel.animation must be {}", name_, in_quotes(wanted),
                            is_nameless ? "empty" : listed(all))};
  }

  std::string_view name_;
  AtlasJson root_;
  std::vector<std::string> layers_;
  bool is_aseprites_ = false;
  bool has_layers_ = false;
  std::vector<std::string> pages_;
  std::vector<AtlasDrawing> drawings_;
  std::map<std::string, int> by_name_;
  std::map<std::pair<std::string, std::optional<std::int64_t>>, int> by_moment_;
};

auto with_atlas(std::string_view json, std::string_view name, const auto& use) try {
  if (is_utf16(json)) throw bad_atlas(name, "it is UTF-16; save it as UTF-8");
  return use(AtlasReader{json, name});
} catch (const AtlasJson::exception& error) {
  // Its message starts with a code in brackets.
  const std::string_view message = error.what();
  throw bad_atlas(name, trimmed(message.substr(message.find(']') + 1)));
}

}  // namespace

SheetAnimation parse_atlas(std::string_view json, std::string_view name, std::string_view wanted,
                           std::vector<std::string>& warnings) {
  return with_atlas(json, name, [&](const AtlasReader& atlas) { return atlas.animation(wanted, warnings); });
}

std::vector<std::string> atlas_animations(std::string_view json, std::string_view name) {
  return with_atlas(json, name, [](const AtlasReader& atlas) {
    std::vector<std::string> names;
    for (AtlasClip& clip : atlas.clips()) {
      if (!clip.name.empty()) names.push_back(std::move(clip.name));
    }
    return names;
  });
}

}  // namespace brazier
