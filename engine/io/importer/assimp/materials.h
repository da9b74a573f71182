#pragma once

#include "engine/scene/node.h"

#include <QFileInfo>

#include <assimp/scene.h>

namespace orrery {

/// Its base colour, opacity and texture. A texture that cannot be had is left out, with a warning.
Material convertMaterial(const aiMaterial& source, const aiScene& model, const QFileInfo& file, Warnings& warnings);

} // namespace orrery
