#pragma once

#include "engine/stage/readings.h"

namespace orrery {

/// As for a stage that stands at this moment.
Result<Readings> attributesOf(const Moment& moment, const Path& path);

} // namespace orrery
