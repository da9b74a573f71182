#pragma once

#include "engine/io/importer/robots/mjcf/model.h"

namespace orrery::robots::mjcf {

/// Says with groups which links do not collide: by their masks, as parent and child, and by `<exclude>`.
void filterContacts(Model& model);

} // namespace orrery::robots::mjcf
