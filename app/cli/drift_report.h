#pragma once

#include "engine/capture/compare/drift.h"
#include "engine/io/json/json.h"
#include "engine/stage/stage.h"

namespace orrery::cli {

/// Simulates as far as it takes, with progress on a terminal. A take without a stage is played already.
Result<Drift> measureOnStages(const Take& own, Stage& ownStage, const Take& other, Stage* otherStage, const DriftOptions& options);
OrderedJson driftJson(const Drift& drift);
void printDrift(const Drift& drift);

} // namespace orrery::cli
