#pragma once

#include "brazier/recipe.h"

namespace brazier {

/// An engine's own fuel narrows with a tall canvas. Whoever asks for one wants its flames to fill it, but the shape of
/// a backdrop is no such wish.
enum class OwnFlames { stay_tall, shrink };

/// The same picture on a canvas of another shape. Layers whose fuels stand above one another are one subject, which
/// keeps its place and its proportions, and shrinks with its flames if it would be cut off. Walls reach from side to
/// side as before, and a frame takes the canvas's shape.
Recipe refitted(const Recipe& recipe, Size canvas, OwnFlames own_flames = OwnFlames::stay_tall);

}  // namespace brazier
