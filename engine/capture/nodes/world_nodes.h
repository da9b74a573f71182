#pragma once

#include "engine/capture/nodes/draft.h"
#include "engine/footage/footage.h"

namespace orrery::captured {

/// Adds a root with all that is ever in the world, for its footage to play.
void addWholeWorld(Draft& draft, const std::shared_ptr<const WorldFootage>& world);

} // namespace orrery::captured
