#pragma once

#include "engine/world/world_def.h"

namespace orrery::bench {

struct BareRun {
    double seconds = 0; // Of the steps alone.
    double meanHeight = 0;
};

/// Steps Bullet's own dynamics world, with a box around each body of the def. It records nothing.
BareRun runBareBullet(const WorldDef& def, std::int64_t steps);

} // namespace orrery::bench
