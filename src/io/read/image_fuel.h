#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "brazier/fuel.h"
#include "brazier/recipe.h"
#include "io/read/footage_time.h"
#include "io/read/loading.h"

namespace brazier {

class Reel;

/// Loads what `fuel.image` names in each of a scene's layers. Layers that take a picture alike share its frames.
class ImageFuels {
 public:
  explicit ImageFuels(Loading& loading) : loading_{loading} {}

  /// Still or moving, fitted to the canvas. Throws Error.
  Fuel load(const Recipe& layer);

  /// Of all the pictures that move.
  [[nodiscard]] std::vector<Lap> laps() const;
  /// Of a layer that was loaded with footage.
  [[nodiscard]] const Lap& lap_of(const Recipe& layer) const;

 private:
  Loading& loading_;
  std::map<std::string, std::shared_ptr<Reel>> reels_;
};

}  // namespace brazier
