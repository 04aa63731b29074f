#include "io/read/image_fuel.h"

#include <fmt/format.h>

#include <limits>
#include <set>

#include "brazier/error.h"
#include "core/fuel/fuel_keys.h"
#include "core/grid/plane.h"
#include "core/keys/words.h"
#include "io/read/atlas_reader.h"
#include "io/read/byte_reader.h"
#include "io/read/file_kind.h"
#include "io/read/footage.h"
#include "io/read/media.h"
#include "io/read/scene_loader.h"
#include "io/read/sequence.h"
#include "io/read/still_decoders.h"
#include "io/read/svg_fuel.h"

namespace brazier {
namespace {

std::size_t folder_length(std::string_view name) { return name.find_last_of("/\\") + 1; }

/// With its dot, or empty.
std::string_view ending_of(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot != not_found && dot >= folder_length(name) ? name.substr(dot) : std::string_view{};
}

std::string with_ending(const std::string& name, std::string_view ending) {
  return name.substr(0, name.size() - ending_of(name).size()).append(ending);
}

bool is_own_sheet(std::string_view name) { return lower_case(name).ends_with(".sheet.png"); }

/// Opens what `fuel.image` names, as whichever kind of frames it is.
class FrameOpener {
 public:
  FrameOpener(const Recipe& recipe, Loading& loading) : recipe_{recipe}, keys_{recipe}, loading_{loading} {}

  /// Numbered files, or a video that can stay where it is stored. Null for a file that has to be read whole.
  std::unique_ptr<MovingPicture> in_place() {
    std::unique_ptr<MovingPicture> frames = open_sequence(name(), loading_);
    const std::optional<StoredFile> file = frames ? std::nullopt : loading_.find_stored(name());
    if (const FileKind kind = file ? FileKind::of(file->head, name()) : FileKind{};
        kind.reader == FileKind::Reader::video) {
      loading_.used_files.push_back(name());
      frames = video(std::nullopt, kind);
    }
    if (frames && keys_.grid) throw Error{fmt::format("{} is not a sheet, so fuel.grid must be auto", name())};
    if (frames) refuse_animation();
    return frames;
  }

  std::unique_ptr<MovingPicture> from(std::string bytes, const FileKind& kind) {
    if (!keys_.grid && kind.reader == FileKind::Reader::atlas) return atlas(bytes);
    if (!keys_.grid && is_own_sheet(name())) return own_sheet(bytes);
    refuse_animation();
    if (keys_.grid) {
      Bitmap sheet = decode_only_still(std::move(bytes), name(), loading_.media);
      SheetAnimation cells = grid_animation(sheet, *keys_.grid, name());
      return open_sheet(
          std::move(cells), [&](int /*page*/) { return std::move(sheet); }, name());
    }
    if (kind.reader == FileKind::Reader::video) return video(std::move(bytes), kind);
    return open_bitmap_file(std::move(bytes), name(), loading_.media, loading_.warnings);
  }

  void refuse_animation() const {
    if (!keys_.animation.empty())
      throw Error{fmt::format("{} is not an atlas with named animations, so fuel.animation must be empty", name())};
  }

 private:
  [[nodiscard]] const std::string& name() const { return keys_.image; }

  std::unique_ptr<MovingPicture> video(std::optional<std::string> bytes, const FileKind& kind) {
    // At another pace, there is no telling how much of the file's own time is shown.
    constexpr double endless = std::numeric_limits<double>::infinity();
    const double seconds = keys_.fps ? endless : most_seconds_shown(recipe_);
    const double of_longer = keys_.fps ? endless : seconds_to_read(recipe_, endless);
    return loading_.media.open_video({name(), kind.format, std::move(bytes), seconds, recipe_.size(), of_longer});
  }

  std::unique_ptr<MovingPicture> atlas(std::string_view json) {
    if (json.size() > max_atlas_bytes) throw too_large(name(), max_atlas_bytes);
    const SheetAnimation animation = parse_atlas(json, name(), keys_.animation, loading_.warnings);
    if (animation.pages.size() > 1) weigh_pages(animation);
    const auto page_of = [&](int page) {
      auto [bytes, file] = read_page(animation.pages[page], animation.pages.size() == 1);
      return decode_only_still(std::move(bytes), file, loading_.media);
    };
    return open_sheet(animation, page_of, name());
  }

  /// By their headers, so that none is decoded in vain. The few that are not PNG are counted as they are decoded.
  void weigh_pages(const SheetAnimation& animation) {
    std::set<int> weighed;
    std::size_t pixels = 0;
    for (const SheetFrame& frame : animation.frames) {
      for (const SheetCel& cel : frame.cels) {
        if (!weighed.insert(cel.page).second) continue;
        const auto [bytes, file] = read_page(animation.pages[cel.page], false);
        if (FileKind::of(bytes, file).reader == FileKind::Reader::png) pixels += area(png_size(bytes, file));
        check_pixels_of_pages(pixels, name());
      }
    }
  }

  /// Its bytes and its name. Only a file beside the atlas is read, since Aseprite writes the whole path that the sheet
  /// had on its author's machine. People rename an atlas and its one sheet together, and leave the old name inside.
  std::pair<std::string, std::string> read_page(const std::string& written, bool is_only) {
    const std::string leaf = written.substr(folder_length(written));
    const std::string namesake = with_ending(name(), ending_of(leaf).empty() ? ".png" : ending_of(leaf));
    const std::string beside = leaf.empty() ? namesake : name().substr(0, folder_length(name())) + leaf;
    try {
      return {loading_.read(beside, max_image_bytes), beside};
    } catch (const Error& missing) {
      if (!is_only || beside == namesake) throw;
      try {
        return {loading_.read(namesake, max_image_bytes), namesake};
      } catch (const Error&) {
        throw missing;
      }
    }
  }

  std::unique_ptr<MovingPicture> own_sheet(const std::string& bytes) {
    const std::string file = with_ending(name(), ".json");
    std::string json;
    try {
      json = loading_.read(file, max_atlas_bytes);
    } catch (const Error& error) {
      throw Error{fmt::format("{} needs its atlas, or its columns and rows in fuel.grid; {}", name(), error.what())};
    }
    const auto only_page = [&](int /*page*/) { return decode_only_still(bytes, name(), loading_.media); };
    return open_sheet(parse_atlas(json, file, keys_.animation, loading_.warnings), only_page, file);
  }

  const Recipe& recipe_;
  FuelKeys keys_;
  Loading& loading_;
};

/// The keys that decide a picture's frames, their times and their matte.
std::string reel_identity(const Recipe& layer) {
  std::string identity;
  for (const char* key : {"fuel.image", "fuel.animation", "fuel.grid", "fuel.fps", "fuel.channel", "fuel.fit"})
    identity += layer.get(key);
  return identity;
}

}  // namespace

Fuel ImageFuels::load(const Recipe& layer) {
  const std::string identity = reel_identity(layer);
  if (const auto known = reels_.find(identity); known != reels_.end()) return known->second->fuel_for(layer);
  // Stills may be large, and are not needed again.
  std::erase_if(reels_, [](const auto& reel) { return reel.second->lap().ends.size() == 1; });

  const FuelKeys keys{layer};
  FrameOpener open{layer, loading_};
  std::unique_ptr<MovingPicture> frames = open.in_place();
  if (!frames) {
    std::string bytes = loading_.read_picture(keys.image);
    const FileKind kind = FileKind::of(bytes, keys.image);
    if (kind.reader == FileKind::Reader::svg && !keys.grid) {
      open.refuse_animation();
      return svg_fuel(std::move(bytes), layer, loading_);
    }
    frames = open.from(std::move(bytes), kind);
  }
  const auto reel = std::make_shared<Reel>(std::move(frames), layer, loading_);
  return reels_.emplace(identity, reel).first->second->fuel_for(layer);
}

std::vector<Lap> ImageFuels::laps() const {
  std::vector<Lap> moving;
  for (const auto& reel : reels_) {
    if (reel.second->lap().ends.size() > 1) moving.push_back(reel.second->lap());
  }
  return moving;
}

const Lap& ImageFuels::lap_of(const Recipe& layer) const { return reels_.at(reel_identity(layer))->lap(); }

std::vector<std::string> animations_of(const Recipe& recipe, const FileSource& files) try {
  const FuelKeys keys{recipe};
  const std::string atlas = is_own_sheet(keys.image) ? with_ending(keys.image, ".json") : keys.image;
  if (keys.grid || lower_case(ending_of(atlas)) != ".json") return {};
  return atlas_animations(files.read(atlas, max_atlas_bytes), atlas);
} catch (const Error&) {
  return {};
}

}  // namespace brazier
