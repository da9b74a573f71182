#pragma once

#include "engine/io/importer/model_draft.h"

#include <assimp/Importer.hpp>

namespace orrery::assimp {

/// Puts our readers of OBJ, PLY, STL and OFF in the place of Assimp's, which misread text without a word and have only
/// floats. Assimp still tells the formats apart and triangulates.
void useOwnReaders(Assimp::Importer& importer, ModelDraft& draft);

} // namespace orrery::assimp
