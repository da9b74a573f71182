#pragma once

#include "engine/io/export/model_export.h"
#include "engine/stage/stage.h"

namespace orrery::cli {

/// Simulates as far as the file needs, shows progress, and prints any warnings.
Status exportStage(Stage& stage, const Export& file);

} // namespace orrery::cli
