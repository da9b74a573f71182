#pragma once

#include "engine/analysis/events.h"
#include "engine/analysis/path_names.h"
#include "viewer/analysis/scan_runner.h"

#include <QAbstractTableModel>

#include <deque>

namespace orrery {

/// The events of a playback in order of time. Rows are added as they are recorded.
class EventModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column : std::uint8_t { When, What, First, Second, Strength, ColumnCount };

    void list(const std::shared_ptr<const Playback>& playback, EventFilter filter);
    void clear();
    bool isListing() const { return runner_.isRunning(); }

    const SceneEvent& eventAt(int row) const { return events_[static_cast<std::size_t>(row)]; }
    /// Later events are dimmed.
    void setTime(double time) { time_ = time; }
    /// The last one at or before that time, or -1.
    int latestRow() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    /// After each piece of work, whether it has added rows or not.
    void progressed();

private:
    QString textOf(const SceneEvent& event, int column) const;

    std::shared_ptr<const Playback> playback_;
    std::unique_ptr<PathNames> names_;
    std::deque<SceneEvent> events_;
    double time_ = 0;
    ScanRunner runner_;
};

} // namespace orrery
