#pragma once

#include "editor/sweep/trial_chart.h"

class QComboBox;
class QSortFilterProxyModel;

namespace orrery {

class RowList;

/// The chart of the trials with the choice of its axes, above their table.
class TrialResults : public QWidget {
public:
    explicit TrialResults(SweepSession& session);

    /// In the table's order, with every digit, and with tabs between the cells.
    QString tableText() const;

private:
    void offerAxes();
    void refresh();

    SweepSession& session_;
    QComboBox* readout_;
    QComboBox* against_;
    TrialChart* chart_;
    QSortFilterProxyModel* sorted_;
    RowList* table_;
    std::vector<TrialChart::Axes> axes_; // By the entries of `against_`.
    std::optional<std::size_t> followed_;
};

} // namespace orrery
