#pragma once

#include "engine/scene/node.h"

/// What a model brings for other programs: nothing reads these but the glTF export.
namespace orrery::attr {

extern const Attribute<Quads> shapeTangents;
extern const Attribute<Points> morphTangentOffsets;

extern const Attribute<std::string> assetCopyright;
extern const Attribute<std::string> assetMetadata;

} // namespace orrery::attr
