#pragma once

#include "engine/scene/attribute.h"

/// What only outside solvers read.
namespace orrery::attr {

extern const Attribute<std::int64_t> materialVersion;
extern const Attribute<std::int64_t> solverId;

} // namespace orrery::attr
