#pragma once

#include <vector>

#include "io/write/writer.h"

namespace brazier {

/// Format::reductions for every format that draws shapes. Outlines get looser and drawings are held longer by turns, so
/// that neither the shape nor the motion takes all the harm.
std::vector<Reduction> vector_reductions(const Job& job);

}  // namespace brazier
