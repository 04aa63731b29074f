#pragma once

#include <vector>

#include "io/write/writer.h"

namespace brazier {

/// Refuses a clip that could never be held. Warns that a picture is drawn in one colour, and says what stands in for a
/// blend mode that the format lacks.
void check_vector_limits(Job& job, bool can_screen);

/// Format::reductions for every format that draws shapes. Outlines get looser and drawings are held longer by turns, so
/// that neither the shape nor the motion takes all the harm.
std::vector<Reduction> vector_reductions(const Job& job);

/// Outlines are crisp at any size, and the fine streaks that an engine may give a large canvas would treble their
/// bytes. So where `cell` is auto, flames are traced from the field of a small one.
void leave_out_fine_detail(Job& job);

}  // namespace brazier
