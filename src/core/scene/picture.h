#pragma once

#include <span>
#include <string>
#include <vector>

#include "brazier/fire.h"
#include "core/paint/frame.h"
#include "core/paint/look.h"

namespace brazier {

/// What every frame of a recipe has in common, which is all that a writer needs to know of it. It never changes, so any
/// number of threads may share it.
struct Picture {
  enum class Behind {
    as_recipe_says,
    backdrop,        ///< frames bring one, though the recipe may name none
    nothing_at_all,  ///< no background or backdrop, and nothing is lit or bent
  };

  /// Throws Error when keys do not suit each other.
  explicit Picture(const Recipe& recipe, Behind behind = Behind::as_recipe_says);
  Picture(const Recipe& recipe, const Fuel& fuel)
      : Picture{recipe, fuel.backdrop ? Behind::backdrop : Behind::as_recipe_says} {}
  Picture(const Picture&) = delete;
  Picture& operator=(const Picture&) = delete;

  enum class Role { smoke, flame, fuel };

  /// One of the bands of Shapes.
  struct BandStyle {
    Color color;
    Role role;
    std::size_t layer;
  };

  struct Layer {
    std::string name;  ///< empty in a recipe with no layers
    Recipe recipe;
    Look look;
    std::size_t first_band;
    std::size_t end_band;
    float additive;

    /// It is simply laid over what is behind it.
    [[nodiscard]] bool is_plain() const {
      return look.blend == Blend::normal && !look.opacity.moves() && look.opacity.at(0) == 1;
    }
  };

  /// The colours of a frame that can stay indexed without loss, or none when frames must be RGBA.
  [[nodiscard]] std::span<const Color> index() const;
  [[nodiscard]] bool glows() const;
  [[nodiscard]] bool bends_or_lights() const { return bends || lights; }
  /// The layers before this one only draw fuel, so they lie behind all hot air.
  [[nodiscard]] std::size_t end_of_scenery() const;
  [[nodiscard]] float opacity_of(const Frame& frame, std::size_t layer) const;

  Recipe recipe;
  Size size;
  Clock clock;
  bool tile = true;  ///< every layer does
  Color background;
  bool has_backdrop = false;
  /// The strengths of firelight and haze. Their passes have them even where the colours do not.
  Track light;
  Track haze;
  bool lights = false;
  bool bends = false;
  bool adds_light = false;  ///< some layer is additive
  std::vector<Pass> passes;
  /// Layers are painted on nothing and then blended. Otherwise there is one, and its look holds the background.
  bool is_composite = false;
  std::vector<Layer> layers;  ///< back to front
  std::vector<BandStyle> bands;
};

}  // namespace brazier
