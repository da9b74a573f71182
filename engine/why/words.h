#pragma once

#include "engine/why/explanation.h"

namespace orrery {

/// A clause, such as "/Cue knocks /Red with 4 N·s". `speed` is that of `to` just after.
std::string wordsFor(const Explanation::Link& link, bool isFirst, double speed);
/// Of a link that is a script's: "line 4 of /Drone's script".
std::string scriptLineOf(const Explanation::Link& link);

} // namespace orrery
