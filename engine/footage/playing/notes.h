#pragma once

#include "engine/footage/playing/casting.h"
#include "engine/world/scripts/script_step.h"

namespace orrery::captured {

/// Adds the queries, log lines, values and drawings that came after a step, whose frame that is. One that makes no
/// sense becomes a line of the log that says so.
void addNotes(const Roles& roles, std::int64_t step, const FrameOnDemand& frame, ScriptStep& scripts);

} // namespace orrery::captured
