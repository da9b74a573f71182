#pragma once

#include "engine/io/importer/model_draft.h"

namespace orrery {

/// By its extension. An `.xml` file may yet turn out to be something else.
bool isRobot(const QFileInfo& file);

/// Reads URDF or MJCF. `readMeshes` reads the meshes that they name, and XML of any other kind.
Status readRobot(ModelDraft& draft, const ModelReader& readMeshes);

} // namespace orrery
