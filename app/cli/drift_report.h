#pragma once

#include "engine/capture/compare/drift.h"
#include "engine/io/json/json.h"
#include "engine/stage/stage.h"

namespace orrery::cli {

/// Simulates as far as it takes, with progress on a terminal. A side without a stage is played already.
Result<DriftReport> measureOnStages(const ComparedRun& own, Stage& ownStage, const ComparedRun& other,
                                    Stage* otherStage, const DriftOptions& options);
OrderedJson driftJson(const DriftReport& drift);
void printDrift(const DriftReport& drift);

} // namespace orrery::cli
