#pragma once

#include "engine/io/importer/robots/left_out.h"
#include "engine/io/importer/robots/resources.h"

namespace orrery::robots {

/// From a `<robot>`.
Robot readUrdf(Element& root, Resources& resources, LeftOut& leftOut);

} // namespace orrery::robots
