#pragma once

#include "engine/io/importer/model_draft.h"
#include "engine/io/importer/robots/robot.h"

namespace orrery::robots {

/// Each link goes below its parent link, after the joints that hold it. Shapes are components of their links.
void addRobot(ModelDraft& draft, const Robot& robot);

} // namespace orrery::robots
