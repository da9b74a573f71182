#pragma once

#include "viewer/analysis/problem_model.h"
#include "viewer/analysis/row_list.h"

namespace orrery {

/// Each problem with its time, cause and remedy. Choosing one goes to its node and its time.
class ProblemPage : public RowList {
    Q_OBJECT
public:
    ProblemPage(Workspace& workspace, ProblemModel& model);

    QSize sizeHint() const override { return {400, 150}; }
};

/// Selects its node, if that is still in the scene, and moves the playhead to its time.
void goToProblem(Workspace& workspace, const Problem& problem);

} // namespace orrery
