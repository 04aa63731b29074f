#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/keys/sound_levels.h"

namespace brazier {

/// Measures how loud each band of a sound is. It uses only the arithmetic that IEEE 754 fixes, so the same samples give
/// the same levels everywhere.
class SoundMeter {
 public:
  SoundMeter(int rate, int channels);

  /// The channels in turn, and as many of each.
  void add(std::span<const float> samples);

  [[nodiscard]] double seconds() const { return static_cast<double>(heard_) / rate_; }
  [[nodiscard]] bool is_silent() const;
  /// Levelled to all that was added, which must not be silent.
  [[nodiscard]] SoundLevels levels() const;

 private:
  static constexpr std::size_t bands = sound_bands.size();

  /// A second-order Butterworth filter for each band, side by side so that they run as one.
  struct Filters {
    using Lanes = std::array<double, bands>;
    Lanes in{}, in_before{}, in_earlier{}, out_before{}, out_earlier{};  ///< the weights
    Lanes next{}, after_next{};                                          ///< what is carried to those samples

    /// `cutoffs` are shares of the sample rate. Those below 0 let what is above them pass, and 0 lets all.
    explicit Filters(const Lanes& cutoffs);
    void pass(Lanes& samples);
  };
  static constexpr std::size_t stages = 4;

  void close_slot();

  int rate_;
  std::vector<Filters> filters_;  ///< the stages of each channel in turn
  std::int64_t heard_ = 0;        ///< samples of each channel
  Filters::Lanes energy_{};
  std::int64_t in_slot_ = 0;
  std::array<std::vector<float>, bands> loudness_;  ///< with its quick rise and slower fall
};

}  // namespace brazier
