#pragma once

#include "editor/editor.h"
#include "editor/tools/measure_tool.h"
#include "editor/tools/transform_tool.h"

namespace orrery {

struct BasicTools {
    BasicTools(Viewport& viewport, Document& document)
        : select(viewport, document, snapping), transform(viewport, document, snapping), measure(viewport) {}

    Snapping snapping;
    JointTool select;
    TransformTool transform;
    MeasureTool measure;
};

void fillToolsMenu(QMenu& menu, Editor& editor, BasicTools& tools);
/// Returns the menu of snapping steps.
QMenu& addToolOptions(QMenu& menu, Editor& editor, BasicTools& tools);

} // namespace orrery
