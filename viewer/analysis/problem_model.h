#pragma once

#include "engine/analysis/problem.h"
#include "viewer/analysis/scan_runner.h"
#include "viewer/workspace.h"

#include <QAbstractListModel>

namespace orrery {

/// The problems of the workspace's scene, found on a worker as it is simulated. After an edit, the old ones stay until
/// the first of the new are known.
class ProblemModel : public QAbstractListModel {
    Q_OBJECT
public:
    explicit ProblemModel(Workspace& workspace);

    const ProblemList& problems() const { return problems_; }
    /// A row that stands for the unlisted ones of a kind has no node and no time.
    const Problem& problemAt(int row) const { return rows_[static_cast<std::size_t>(row)]; }
    bool isChecking() const { return runner_.isRunning(); }

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

signals:
    /// After each piece of work, whether it has changed the list or not.
    void progressed();

private:
    void check();
    void show(const ProblemList& problems);

    Workspace& workspace_;
    Scene checked_;
    ProblemList problems_;
    std::vector<Problem> rows_;
    ScanRunner runner_;
};

} // namespace orrery
