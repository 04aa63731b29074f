#pragma once

#include <cstdint>
#include <vector>

#include "core/engines/engine.h"
#include "core/fuel/fuel_source.h"
#include "core/time/burn_envelope.h"

namespace brazier {

/// One step, or one frame, of a layer.
struct Moment {
  double seconds = 0;  ///< from the layer's start; for a step, at its end
  double in_loop = 0;  ///< the same within the loop, to the bit in every lap
  double step = 0;     ///< how long it lasts
  bool burns = true;   ///< false for a fire that has always been alight, and will never die
};

/// All that a layer's engine is given from outside, as a function of time alone: keyframes, moving fuel, ignition and
/// dying. Apart from those last two it is periodic in a loop, which is why a loop can close. The live setters replace a
/// track, and so change the past too, for whoever goes back to it.
class Timeline final : public Launcher {
 public:
  /// What burning() depends on. Between equal ones an engine need not be fed again.
  struct Feed {
    FuelSource::State fuel;
    float strength = 1;
    double burn_seconds = -1;  ///< or -1 while all is alight

    friend bool operator==(const Feed&, const Feed&) = default;
  };

  Timeline(const Recipe& recipe, const Stage& stage, Plane<float> own_fuel);

  /// Where the layer is in its own time.
  struct Cue {
    double frame = 0;
    bool is_shown = true;
  };
  [[nodiscard]] Cue cue(double clip_frame) const;
  /// The same in every lap of a loop: a layer that leads into the loop has long since done so.
  [[nodiscard]] Cue cue_in_any_lap(double clip_frame) const;

  /// Another layer, whose fuel is in this one's way. It must outlive this, and be added before any step.
  void add_solid(Timeline& solid) { solids_.push_back(&solid); }
  [[nodiscard]] const std::vector<Timeline*>& solids() const { return solids_; }

  void set_fuel(const Fuel& fuel);
  /// Scales the recipe's.
  void set_strength(double strength);
  void set_wind(double wind);
  /// Counts the changes that those three have made, and those of the solids' fuels.
  [[nodiscard]] std::uint64_t revision() const;

  [[nodiscard]] const Stage& stage() const { return stage_; }
  [[nodiscard]] const BurnEnvelope& burn() const { return burn_; }
  [[nodiscard]] FuelSource& fuel() { return fuel_; }
  [[nodiscard]] const FuelSource& fuel() const { return fuel_; }
  [[nodiscard]] float strength(double in_loop) const {
    return live_strength_ * static_cast<float>(strength_.at(in_loop));
  }

  [[nodiscard]] Controls controls(const Moment& moment) const;
  [[nodiscard]] Feed feed(const Moment& moment) const;
  /// What it costs to feed an engine at every step, in about nanoseconds. 0 for fuel that need be fed only once.
  [[nodiscard]] double feeding_work(bool has_trails) const;
  /// The fuel, times the feed's strength and how much of each place is lit. Valid until the next call.
  const Plane<float>& burning(const Moment& moment, const Feed& feed);
  /// The fuel as a solid: what the fronts have left of it. Valid until the next call of either.
  const Plane<float>& standing(double in_loop, const Feed& feed);

  struct KeptArrivals {
    std::uint64_t revision = 0;
    Plane<Arrivals> cells;
  };
  /// Calls `visit(x, y, place, arrivals)` for the cells of a grid over the canvas where `is_wanted(x, y)`, with their
  /// places on the fuel at rest. `kept` is the caller's, for the arrivals of fuel that does not travel.
  void for_each_place(Size grid, const Pose& pose, KeptArrivals& kept, const auto& is_wanted, const auto& visit) const {
    const bool keeps = burn_.has_fronts() && !fuel_.travels();
    if (keeps && kept.revision != revision_) find_arrivals(grid, kept);
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x) {
        if (!is_wanted(x, y)) continue;
        // Where a front rules, its arrivals are all that is asked of a place.
        const Pair place = keeps && !burn_.has_fuse() ? Pair{} : fuel_.to_rest(pose, centre_of(x, y, grid));
        visit(x, y, place, keeps ? kept.cells[y][x] : burn_.arrivals(place));
      }
    }
  }

  [[nodiscard]] Launch launch(Hash random, Birth birth) override;

 private:
  static Pair centre_of(int x, int y, Size grid) { return {(x + 0.5) / grid.width, (y + 0.5) / grid.height}; }
  void find_arrivals(Size grid, KeptArrivals& kept) const;

  Stage stage_;
  Clock clip_;
  bool has_end_;
  Track wind_;
  Track swirl_;
  Track strength_;
  float live_strength_ = 1;
  FuelSource fuel_;
  BurnEnvelope burn_;
  std::vector<Timeline*> solids_;
  std::uint64_t revision_ = 0;
  Plane<float> scaled_fuel_;
  KeptArrivals arrivals_;
};

}  // namespace brazier
