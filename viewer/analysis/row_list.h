#pragma once

#include "viewer/workspace.h"

#include <QTableView>

namespace orrery {

/// Rows of one height, which cost nothing while they are out of sight.
class RowList : public QTableView {
    Q_OBJECT
public:
    RowList(QAbstractItemModel& model, int rowHeight);

    /// Shown while there are no rows.
    void setEmptyText(const QString& text);
    const QString& emptyText() const { return emptyText_; }
    /// Makes a row current, and brings it to the middle if it is out of sight.
    void follow(int row);

signals:
    /// By a click or a key.
    void chosen(const QModelIndex& index);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString emptyText_;
};

/// Pauses, and moves the playhead.
void jumpTo(Workspace& workspace, double time);

} // namespace orrery
