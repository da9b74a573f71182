#pragma once

#include "editor/sweep/sweep_session.h"

#include <QAbstractTableModel>

namespace orrery {

/// A row for each trial: its number, its values and its results.
class TrialModel : public QAbstractTableModel {
public:
    static constexpr int sortRole = Qt::UserRole;

    TrialModel(const SweepSession& session, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(names_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void takeColumns();
    void takeRows();

    const SweepSession& session_;
    std::vector<std::string> names_;
    int rows_ = 0;
};

/// Its values and results on lines of their own, and any error.
QString describeTrial(const Sweep& sweep, const SweepTrial& trial);

} // namespace orrery
