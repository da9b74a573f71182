#pragma once

#include "engine/capture/nodes/draft.h"
#include "engine/footage/footage.h"

namespace orrery::captured {

/// Adds a root with all that is ever in the world, for its footage to play.
void addWholeWorld(Draft& draft, const std::shared_ptr<const WorldFootage>& world);
/// Adds a root with what is in the world at one step, to be simulated from there. Reading it can throw `Unreadable`.
void addWorldAt(Draft& draft, const std::shared_ptr<const WorldFootage>& world, std::int64_t step);

} // namespace orrery::captured
