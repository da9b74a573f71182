#pragma once

#include "engine/simulation/world_spec.h"

namespace orrery::bench {

struct BareRun {
    double seconds = 0; // Of the steps alone.
    double meanHeight = 0;
};

/// Steps Bullet's own dynamics world, with a box around each body of the spec. It records nothing.
BareRun runBareBullet(const WorldSpec& spec, std::int64_t steps);

} // namespace orrery::bench
