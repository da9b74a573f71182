#pragma once

#include "engine/io/importer/assimp/source.h"
#include "engine/io/importer/model_draft.h"

namespace orrery::assimp {

/// Warns of what will not arrive as the file has it, and fails if nothing will.
Status checkLosses(ModelDraft& draft, const Source& source);

} // namespace orrery::assimp
