#pragma once

#include "engine/physics/query_kind.h"
#include "engine/scene/attribute.h"

namespace orrery {

enum class ProbeWorld : std::uint8_t { All, Own, Own2D };

namespace attr {

extern const Attribute<QueryKind> probeKind;
extern const Attribute<Vec3> probeDirection;
extern const Attribute<bool> probeTurns;
extern const Attribute<double> probeReach;
extern const Attribute<double> probeRadius;
extern const Attribute<double> probeHalfHeight;
extern const Attribute<Vec3> probeHalfExtents;
extern const Attribute<std::int64_t> probeMask;
extern const Attribute<ProbeWorld> probeWorld;

} // namespace attr

} // namespace orrery
