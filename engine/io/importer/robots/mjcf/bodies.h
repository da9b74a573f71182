#pragma once

#include "engine/io/importer/robots/mjcf/model.h"
#include "engine/io/importer/robots/resources.h"

namespace orrery::robots::mjcf {

/// Makes links and joints of all that `<worldbody>` holds.
void readBodies(Model& model, Resources& resources);

} // namespace orrery::robots::mjcf
