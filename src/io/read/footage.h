#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "brazier/fuel.h"
#include "brazier/recipe.h"
#include "io/read/footage_time.h"
#include "io/read/loading.h"
#include "io/read/moving_picture.h"
#include "io/read/picture_fitter.h"

namespace brazier {

/// A picture's frames, for all the layers that burn them. They are gone through once, as far as the clip shows them, to
/// find their one matte and fitting. After that each is decoded as it is played, once for all those layers.
class Reel : public std::enable_shared_from_this<Reel> {
 public:
  /// Throws Error.
  Reel(std::unique_ptr<MovingPicture> frames, const Recipe& recipe, const Loading& loading);

  /// With a single frame the fuel has no footage. Throws Error.
  Fuel fuel_for(const Recipe& layer);

  [[nodiscard]] const Lap& lap() const { return lap_; }

 private:
  /// The frames as one fitting needs them.
  struct Cuts {
    PictureFitter fitter;
    std::map<int, Bitmap> kept{};
    std::deque<std::pair<int, Bitmap>> recent{};

    [[nodiscard]] const Bitmap* find(int index) const;
    void add(int index, Bitmap cut, bool is_shared);
  };

  void read(std::size_t fitting, int index, Fuel& fuel);

  std::mutex mutex_;
  std::unique_ptr<MovingPicture> frames_;
  Size size_;
  std::optional<MatteSurvey> survey_;
  Lap lap_;
  std::vector<Cuts> fittings_;
  int layers_ = 0;
};

}  // namespace brazier
