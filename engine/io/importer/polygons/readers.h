#pragma once

#include "engine/io/importer/model_draft.h"
#include "engine/io/importer/polygons/model.h"

namespace orrery::polygons {

/// Assimp's readers of these formats drop or round numbers silently. tinyobjloader 2.0 rc10 is no remedy: it reads
/// `v 1,5 x` as (1, 0, 0) without a word, and refuses a comment after a face.
///
/// Each reads the draft's file, and gives the draft its warnings and progress. An error names the line.
/// Every corner counts in range, but a position may be NaN.
Result<Model> readObj(ModelDraft& draft);
Result<Model> readOff(ModelDraft& draft);
Result<Model> readPly(ModelDraft& draft);
Result<Model> readStl(ModelDraft& draft);

} // namespace orrery::polygons
