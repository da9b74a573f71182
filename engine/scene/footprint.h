#pragma once

#include "engine/scene/scene.h"

namespace orrery {

/// About how many bytes it costs to keep `kept` as well as `other`. It skips what the scenes share.
std::size_t bytesBeside(const Scene& kept, const Scene& other);

} // namespace orrery
