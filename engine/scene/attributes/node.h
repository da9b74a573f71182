#pragma once

#include "engine/scene/attribute.h"

namespace orrery::attr {

extern const Attribute<double> spawn;
extern const Attribute<double> despawn;
extern const Attribute<Integers> onlyPath;
extern const Attribute<std::int64_t> solverId;
extern const Attribute<bool> component;
extern const Attribute<bool> locked;
extern const Attribute<std::string> metadata;
extern const Attribute<std::string> assetCopyright;
extern const Attribute<std::string> assetMetadata;

} // namespace orrery::attr
