#include "io/read/backdrop.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/engines/clip_keys.h"
#include "core/grid/plane.h"
#include "io/read/file_kind.h"
#include "io/read/footage_time.h"
#include "io/read/resample.h"
#include "io/read/sequence.h"
#include "io/read/svg_fuel.h"

namespace brazier {
namespace {

/// As large as fits on the largest canvas.
Size canvas_for(Pair extent) {
  return with_longer_side(extent, std::min<double>(std::max(extent[0], extent[1]), max_side));
}

Size canvas_for(Size picture) { return canvas_for(pair_of(picture)); }

/// The middle of a picture, in the canvas's shape.
Box part_that_covers(Size picture, Size canvas) {
  const auto along = [](int own, std::int64_t across, int side, int other_side) {
    return static_cast<int>(std::clamp<std::int64_t>((across * side + other_side / 2) / other_side, 1, own));
  };
  const Size part{along(picture.width, picture.height, canvas.width, canvas.height),
                  along(picture.height, picture.width, canvas.height, canvas.width)};
  return Box::at((picture.width - part.width) / 2, (picture.height - part.height) / 2, part);
}

/// Just one of these is set.
struct OpenBackdrop {
  std::unique_ptr<MovingPicture> frames{};
  std::unique_ptr<SvgPicture> svg{};
  std::optional<MediaFile> video{};
};

OpenBackdrop open_backdrop(const std::string& name, Loading& loading) {
  if (auto numbered = open_sequence(name, loading)) return {.frames = std::move(numbered)};
  if (const std::optional<StoredFile> stored = loading.find_stored(name)) {
    const FileKind kind = FileKind::of(stored->head, name);
    if (kind.reader == FileKind::Reader::video) return {.video = MediaFile{name, kind.format, nullptr}};
  }
  std::string bytes = loading.read_picture(name);
  const FileKind kind = FileKind::of(bytes, name);
  if (kind.reader == FileKind::Reader::video)
    return {.video = MediaFile{name, kind.format, std::make_shared<const std::string>(std::move(bytes))}};
  if (kind.title.empty()) throw Error{name + " is damaged, or is neither a picture nor a video"};
  if (kind.reader != FileKind::Reader::svg)
    return {.frames = open_bitmap_file(std::move(bytes), name, loading.media, loading.warnings)};
  std::unique_ptr<SvgPicture> svg = loading.media.open_svg(unpacked_svg(std::move(bytes), name), name);
  if (!std::isnormal(svg->page()[0] * svg->page()[1]))
    throw Error{fmt::format("{} is not a usable SVG: it has no size", name)};
  return {.svg = std::move(svg)};
}

BackdropSurvey survey_of_video(const MediaFile& file, Loading& loading) {
  VideoSurvey video = loading.media.survey_video(file, [&] { loading.check_cancel(); });
  if (video.is_hdr)
    loading.warnings.push_back(file.name + " is HDR, and will look pale; convert it to SDR (BT.709) first");
  constexpr double tick = 0.001;
  const std::optional<FrameRate> rate = steady_rate(video.ends, tick, video.nominal);
  return {file.name,       canvas_for(video.size), rate, std::move(video.ends), true, file,
          video.has_sound, video.is_untagged_hd};
}

BackdropSurvey survey_of_frames(MovingPicture& frames, const std::string& name, const Loading& loading) {
  const Bitmap* first = frames.frame(0);
  if (first == nullptr) throw Error{name + " has no pictures"};
  BackdropSurvey survey{name, canvas_for(first->size())};
  survey.has_own_time = frames.seconds().has_value();
  std::vector<double>& ends = survey.ends;
  do {
    loading.check_cancel();
    ends.push_back((ends.empty() ? 0 : ends.back()) + frames.seconds().value_or(1) * frames.beats());
  } while (frames.frame(static_cast<int>(ends.size())) != nullptr);
  if (ends.size() == 1 || !survey.has_own_time) return survey;
  even_out(ends, frames.tick());
  survey.rate = steady_rate(ends, frames.tick(), std::nullopt);
  return survey;
}

BackdropPixels pixels_of(const Bitmap& picture) {
  const std::uint8_t* bytes = picture.view().bytes;
  return std::make_shared<const std::vector<std::uint8_t>>(bytes, bytes + picture.pixels().size_bytes());
}

Bitmap svg_over(const SvgPicture& svg, Size canvas) {
  const Pair page = svg.page();
  const double scale = std::max(canvas.width / page[0], canvas.height / page[1]);
  const Pair extent{scale * page[0], scale * page[1]};
  return svg.draw(canvas, {(canvas.width - extent[0]) / 2, (canvas.height - extent[1]) / 2}, extent);
}

/// Gives a moving backdrop's frames in buffers that are used again once the caller has let go of them.
class BackdropPlayer {
 public:
  BackdropPlayer(std::unique_ptr<MovingPicture> frames, Size canvas) : frames_{std::move(frames)}, canvas_{canvas} {}

  /// Files round their lengths, so past the last frame it is held.
  BackdropPixels frame(int index, const std::string& name) {
    const std::scoped_lock lock{mutex_};
    if (shown_ && (index == index_ || (is_last_ && index > index_))) return shown_;
    const Bitmap* picture = frames_->frame(index);
    is_last_ = picture == nullptr;
    constexpr int most_lacking = 16;
    for (const int wanted = index; picture == nullptr; picture = frames_->frame(--index)) {
      if (index == 0 || wanted - index == most_lacking)
        throw Error{fmt::format("{} is damaged, or has changed since it was loaded: frame {} is gone", name, wanted)};
    }
    if (picture->size() != canvas_) {
      if (!scaled_) scaled_.emplace(canvas_);
      stretch_onto(picture->view().part(part_that_covers(picture->size(), canvas_)), *scaled_, Box::whole(canvas_));
      picture = &*scaled_;
    }
    shown_.reset();
    auto buffer = std::find_if(buffers_.begin(), buffers_.end(), [](auto& one) { return one.use_count() == 1; });
    if (buffer == buffers_.end()) buffer = buffers_.insert(buffer, std::make_shared<std::vector<std::uint8_t>>());
    const std::uint8_t* bytes = picture->view().bytes;
    (*buffer)->assign(bytes, bytes + picture->pixels().size_bytes());
    index_ = index;
    return shown_ = *buffer;
  }

 private:
  std::mutex mutex_;  ///< the studio's previews share a scene
  std::unique_ptr<MovingPicture> frames_;
  Size canvas_;
  std::optional<Bitmap> scaled_;
  std::vector<std::shared_ptr<std::vector<std::uint8_t>>> buffers_;
  BackdropPixels shown_;
  int index_ = 0;
  bool is_last_ = false;
};

}  // namespace

std::optional<double> BackdropSurvey::seconds_at(FrameRate rate) const {
  if (ends.size() < 2) return std::nullopt;
  const double frames = has_own_time ? ends.back() * rate.per_second() : ends.back();
  return std::max(1.0, std::round(frames)) / rate.per_second();
}

BackdropSurvey survey_backdrop(const std::string& name, Loading& loading,
                               const std::function<void(VideoClaim)>& judge) {
  const OpenBackdrop open = open_backdrop(name, loading);
  if (open.video) {
    if (const std::optional<VideoClaim> claim = loading.media.claim_of_video(*open.video)) judge(*claim);
    return survey_of_video(*open.video, loading);
  }
  if (open.frames) return survey_of_frames(*open.frames, name, loading);
  for (std::string& omission : open.svg->omissions()) loading.warnings.push_back(std::move(omission));
  return {name, canvas_for(open.svg->page())};
}

Backdrop play_backdrop(const BackdropSurvey& survey, const Recipe& recipe, Loading& loading) {
  const Size canvas = recipe.size();
  const Clock clock = clock_of(recipe);
  const double fps = clock.rate.per_second();
  const int lap = static_cast<int>(std::clamp(std::round(survey.seconds_at(clock.rate).value_or(0) * fps), 1.0, 1e9));
  OpenBackdrop open = survey.video ? OpenBackdrop{} : open_backdrop(survey.name, loading);
  if (open.svg) return [still = pixels_of(svg_over(*open.svg, canvas))](int /*frame*/) { return still; };
  if (survey.video)
    open.frames = loading.media.play_video(*survey.video, canvas, clock.rate, std::min(lap, clock.frames));
  const auto player = std::make_shared<BackdropPlayer>(std::move(open.frames), canvas);
  if (survey.ends.size() == 1) return [still = player->frame(0, survey.name)](int /*frame*/) { return still; };

  // A video comes at the clip's rate. Of other frames, the one is taken that shows just before the middle of ours.
  return [=, name = survey.name, ends = survey.video ? std::vector<double>{} : survey.ends,
          unit = survey.has_own_time ? 1 / fps : 1](int frame) {
    const int in_lap = (clock.loop ? frame % clock.frames : frame) % lap;
    if (ends.empty()) return player->frame(in_lap, name);
    const auto shown = std::upper_bound(ends.begin(), ends.end() - 1, (in_lap + 0.49) * unit);
    return player->frame(static_cast<int>(shown - ends.begin()), name);
  };
}

}  // namespace brazier
