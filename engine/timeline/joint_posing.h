#pragma once

#include "engine/timeline/timeline.h"

namespace orrery {

/// What the joints' starting coordinates do to bodies and joints, in order of occurrence. It reads only the timeline's
/// occurrences and cast. A joint that closes a loop poses nothing.
std::vector<Shift> shiftsOf(const Timeline& timeline);

} // namespace orrery
