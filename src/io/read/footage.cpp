#include "io/read/footage.h"

#include <fmt/format.h>

#include <algorithm>

#include "brazier/error.h"
#include "core/engines/engine_list.h"

namespace brazier {
namespace {

/// A walk cycle fits, so it is decoded only once however often it repeats.
constexpr std::size_t most_kept_bytes = std::size_t{8} << 20;

// Layers take a frame's steps in turn, so each comes back for the pictures that the one before has just had.
constexpr std::size_t most_recent_frames = 16;
constexpr std::size_t most_recent_bytes = std::size_t{64} << 20;

}  // namespace

Reel::Reel(std::unique_ptr<MovingPicture> frames, const Recipe& recipe, const Loading& loading)
    : frames_{std::move(frames)} {
  const FuelKeys keys{recipe};
  lap_.name = keys.image;
  const Bitmap* frame = frames_->frame(0);
  if (frame == nullptr) throw Error{fmt::format("{} has no pictures", keys.image)};
  size_ = frame->size();
  survey_.emplace(frame->view(), keys);
  const auto beat = [&] {
    return keys.fps ? 1 / *keys.fps : frames_->seconds().value_or(1 / recipe.frame_rate().per_second());
  };
  std::optional<double> stated = frames_->length();
  if (stated) *stated *= beat() / frames_->seconds().value_or(beat());
  const double needed = seconds_to_read(recipe, stated);

  std::vector<double>& ends = lap_.ends;
  while (true) {
    check_frame_count(ends.size() + 1, keys.image);
    ends.push_back((ends.empty() ? 0 : ends.back()) + beat() * frames_->beats());
    loading.check_cancel();
    frame = frames_->frame(static_cast<int>(ends.size()));
    if (frame == nullptr || ends.back() > needed) break;
    survey_->add(frame->view());
  }
  // A host may have decoded no more than was needed.
  lap_.goes_on = frame != nullptr || (ends.back() >= needed && stated > ends.back() + 1);
  lap_.seconds = lap_.goes_on ? stated : ends.back();
  even_out(ends, frames_->tick());
}

Fuel Reel::fuel_for(const Recipe& layer) {
  const PictureFitter fitter{layer, survey_->finding(plume_of(layer).has_flames), size_, survey_->pitch()};
  const auto is_same = [&](const Cuts& cuts) { return cuts.fitter == fitter; };
  const std::size_t fitting = std::find_if(fittings_.begin(), fittings_.end(), is_same) - fittings_.begin();
  if (fitting == fittings_.size()) fittings_.push_back({fitter});
  ++layers_;
  Fuel fuel;
  read(fitting, 0, fuel);
  if (lap_.ends.size() == 1) return fuel;
  fuel.footage = {lap_.ends, [reel = shared_from_this(), fitting](int index, Fuel& picture) {
                    reel->read(fitting, index, picture);
                  }};
  return fuel;
}

void Reel::read(std::size_t fitting, int index, Fuel& fuel) {
  const std::scoped_lock lock{mutex_};
  const Cuts& own = fittings_[fitting];
  if (own.find(index) == nullptr) {
    const Bitmap* frame = index >= 0 ? frames_->frame(index) : nullptr;
    if (frame == nullptr || frame->size() != size_)
      throw Error{fmt::format("{} has changed since it was loaded: frame {} is gone", lap_.name, index + 1)};
    for (Cuts& cuts : fittings_) {
      if (cuts.find(index) == nullptr) cuts.add(index, cuts.fitter.cut_out(*frame), layers_ > 1);
    }
  }
  own.fitter.put_on_canvas(*own.find(index), fuel);
}

const Bitmap* Reel::Cuts::find(int index) const {
  if (const auto cut = kept.find(index); cut != kept.end()) return &cut->second;
  const auto cut = std::find_if(recent.begin(), recent.end(), [&](const auto& one) { return one.first == index; });
  return cut != recent.end() ? &cut->second : nullptr;
}

void Reel::Cuts::add(int index, Bitmap cut, bool is_shared) {
  constexpr std::size_t overhead = 256;
  const std::size_t bytes = cut.pixels().size_bytes() + overhead;
  // The first to come stay. Frames are played round and round, so the oldest is always the next to be wanted.
  if ((kept.size() + 1) * bytes <= most_kept_bytes) {
    kept.emplace(index, std::move(cut));
    return;
  }
  const std::size_t room = is_shared ? std::clamp<std::size_t>(most_recent_bytes / bytes, 2, most_recent_frames) : 1;
  if (recent.size() >= room) recent.pop_front();
  recent.emplace_back(index, std::move(cut));
}

}  // namespace brazier
