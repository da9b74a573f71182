#pragma once

#include "engine/scene/attribute.h"

namespace orrery::attr {

extern const Attribute<Integers> skinBones;
extern const Attribute<Quads> skinBinds;
extern const Attribute<Quads> skinIndices;
extern const Attribute<Quads> skinWeights;

extern const Attribute<Points> morphOffsets;
extern const Attribute<Points> morphNormalOffsets;
extern const Attribute<Points> morphTangentOffsets;
extern const Attribute<double> morphWeight;

} // namespace orrery::attr
