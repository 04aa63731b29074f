#pragma once

// What the formats that draw shapes cannot hold.

#include "io/write/job.h"

namespace brazier {

/// Refuses a clip that could never be held. Warns that a picture is drawn in one colour, and says what stands in for a
/// blend mode that the format lacks.
void check_vector_limits(Job& job, bool can_screen);

/// Outlines are crisp at any size, and the fine streaks that an engine may give a large canvas would treble their
/// bytes. So where `cell` is auto, flames are traced from the field of a small one.
void leave_out_fine_detail(Job& job);

}  // namespace brazier
