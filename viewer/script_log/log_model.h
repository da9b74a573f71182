#pragma once

#include "engine/analysis/path_names.h"
#include "engine/analysis/script_log.h"
#include "viewer/analysis/scan_runner.h"

#include <QAbstractTableModel>

#include <deque>

namespace orrery {

/// What the scripts of a playback print and ask, in order of time. Rows are added as they are recorded.
class LogModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column : std::uint8_t { When, Who, SourceLine, What, Outcome, ColumnCount };

    void list(const std::shared_ptr<const Playback>& playback, LogFilter filter);
    void clear();
    bool isListing() const { return runner_.isRunning(); }

    const LogRow& rowAt(int row) const { return rows_[static_cast<std::size_t>(row)]; }
    /// -1 if it is not listed.
    int find(const LogRow& row) const;
    /// Later rows are dimmed.
    void setTime(double time) { time_ = time; }
    /// Of the last step up to that time that has rows: its error, or else its first. -1 if there is none.
    int latestRow() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    /// After each piece of work, whether it has added rows or not.
    void progressed();

private:
    QString textOf(const LogRow& row, int column) const;

    std::shared_ptr<const Playback> playback_;
    std::unique_ptr<PathNames> names_;
    std::deque<LogRow> rows_;
    double time_ = 0;
    ScanRunner runner_;
};

} // namespace orrery
