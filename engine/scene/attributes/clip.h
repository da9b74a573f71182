#pragma once

#include "engine/scene/attribute.h"

namespace orrery::attr {

extern const Attribute<bool> clipPlays;
extern const Attribute<bool> clipLoops;
extern const Attribute<double> clipOffset;
extern const Attribute<double> clipSpeed;

} // namespace orrery::attr
