#pragma once

#include "viewer/analysis/problem_model.h"
#include "viewer/analysis/row_list.h"

namespace orrery {

class Viewport;

/// Each problem with its time, cause and remedy. Choosing one goes to its node and its time.
class ProblemPage : public RowList {
    Q_OBJECT
public:
    /// A link at the right end of the rows that it applies to.
    struct RowAction {
        QString label;
        std::function<bool(const Problem&)> appliesTo;
        std::function<void(const Problem&)> run; // After going to the problem.
    };

    ProblemPage(Viewport& viewport, ProblemModel& model);

    void addRowAction(RowAction action) { rowActions_.push_back(std::move(action)); }
    /// Those of a row, each with its box in the list's viewport, from the right.
    std::vector<std::pair<const RowAction*, QRect>> linksOf(const QModelIndex& index) const;
    QSize sizeHint() const override { return {400, 150}; }

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    const ProblemModel& problems_;
    std::vector<RowAction> rowActions_;
};

/// Selects its node, if that is still in the scene, moves the playhead to its time, and frames it.
void goToProblem(Viewport& viewport, const Problem& problem);

} // namespace orrery
