#pragma once

#include "engine/scene/attribute.h"

namespace orrery::attr {

extern const Attribute<std::string> scriptSource;
extern const Attribute<std::string> scriptFile;
extern const Attribute<std::string> scriptParameters;

} // namespace orrery::attr
