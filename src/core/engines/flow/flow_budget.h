#pragma once

// What `flow` costs. Work is in about nanoseconds.

#include "core/engines/flow/flame_space.h"

namespace brazier {

/// Steps in a frame.
int substeps_for(const FlowKeys& keys, const Clock& clock);

double work_of_a_step(const FlowKeys& keys, const FlameSpace& space);
double work_of_softening(const FlowKeys& keys, const FlameSpace& space);
double bytes_of_flow(const Recipe& recipe, const Stage& stage);

/// The recipe's space. Throws Error, with a cure, if it has too many cells or would take too long.
FlameSpace affordable_space(const Recipe& recipe, const FlowKeys& keys, const Stage& stage);

}  // namespace brazier
