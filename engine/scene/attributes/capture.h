#pragma once

#include "engine/scene/attribute.h"

namespace orrery::attr {

extern const Attribute<double> captureLength;
extern const Attribute<std::int64_t> captureWorld;
extern const Attribute<std::string> captureEngine;
extern const Attribute<std::int64_t> captureId;
extern const Attribute<bool> captureMoves;
extern const Attribute<std::string> captureLayers;
extern const Attribute<std::string> captureMask;
extern const Attribute<std::string> ghostFile;
extern const Attribute<double> ghostStart;

} // namespace orrery::attr
