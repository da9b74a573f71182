#pragma once

#include "engine/io/importer/model_draft.h"

namespace orrery {

/// Only for the importer's own process: a damaged file can crash it.
Status readWithAssimp(ModelDraft& draft);

inline Result<LoadedScene> convertWithAssimp(const QFileInfo& file) {
    ModelDraft draft(file, {});
    ORRERY_TRY(readWithAssimp(draft));
    return draft.finish();
}

} // namespace orrery
