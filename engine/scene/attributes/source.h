#pragma once

#include "engine/scene/attribute.h"

namespace orrery {

enum class UpAxis : std::uint8_t { Auto, X, Y, Z };

namespace attr {

extern const Attribute<std::string> sourceFile;
extern const Attribute<double> sourceUnit;
extern const Attribute<UpAxis> sourceUp;
extern const Attribute<std::string> sourceKey;
extern const Attribute<Integers> sourceDigests;

} // namespace attr

} // namespace orrery
