#pragma once

#include "engine/physics/query.h"
#include "engine/playback/moment.h"

namespace orrery {

/// Of an occurrence, in scene space. It has no collider unless `Moment::colliderOf` gives one.
QueryTarget targetOf(const Moment& moment, std::size_t occurrence);

} // namespace orrery
