#pragma once

#include "engine/io/importer/model_draft.h"
#include "engine/io/importer/polygons/model.h"

namespace orrery::polygons {

/// Each reads the draft's file, and gives the draft its warnings and progress. An error names the line.
/// Every corner counts in range, but a position may be NaN.
Result<Model> readObj(ModelDraft& draft);
Result<Model> readOff(ModelDraft& draft);
Result<Model> readPly(ModelDraft& draft);
Result<Model> readStl(ModelDraft& draft);

} // namespace orrery::polygons
