#pragma once

#include "engine/io/importer/model_draft.h"

namespace orrery {

/// Only for the importer's own process: a damaged file can crash it.
Status readWithAssimp(ModelDraft& draft);

} // namespace orrery
