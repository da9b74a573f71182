#pragma once

#include "engine/io/importer/robots/left_out.h"
#include "engine/io/importer/robots/resources.h"

namespace orrery::robots::mjcf {

/// From a `<mujoco>`.
Robot readMjcf(Element& root, XmlFiles& files, Resources& resources, LeftOut& leftOut);

} // namespace orrery::robots::mjcf
