#include "editor/pose/joint_list.h"

#include "editor/pose/joint_row.h"
#include "engine/authoring/posing/poses.h"

#include <QEvent>
#include <QScrollBar>

namespace orrery {

JointList::JointList(PoseEditing& editing, MechanismChoice& choice) : editing_(editing), choice_(choice) {
    setWidget(new QWidget);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void JointList::refresh() {
    const Mechanism* mechanism = choice_.current();
    std::vector<NodeId> joints;
    for (std::size_t axis = 0; mechanism && axis < mechanism->axes.size(); ++axis)
        joints.push_back(mechanism->jointOf(axis).id);
    if (joints != joints_)
        startAgainFor(std::move(joints));
    if (joints_.empty())
        return;

    Workspace& workspace = choice_.workspace();
    const std::size_t selected = mechanism->axisAt(workspace.occurrences().find(workspace.selection().current()));
    if (std::exchange(selected_, selected) != selected && selected != noIndex)
        ensureVisible(0, static_cast<int>(selected) * rowHeight_ + rowHeight_ / 2, 0, rowHeight_ / 2);

    // With one more at each end, for Tab to reach.
    const int top = verticalScrollBar()->value();
    const auto first = static_cast<std::size_t>(std::max(top / rowHeight_ - 1, 0));
    const auto end = std::min(static_cast<std::size_t>((top + viewport()->height()) / rowHeight_ + 2), joints_.size());
    const JointValues values = editing_.pose();
    const auto moment = workspace.moment();
    const bool showsActual = editing_.time() > 0 && moment->isReady() && !editing_.isDragging();
    for (std::size_t axis = first; axis < end; ++axis) {
        JointRow& row = rowAt(axis);
        row.setGeometry(0, static_cast<int>(axis) * rowHeight_, viewport()->width(), rowHeight_);
        row.showJoint(*mechanism, values[axis],
                      showsActual ? simulatedValue(mechanism->axes[axis], *moment) : std::nullopt, axis == selected);
    }
}

bool JointList::viewportEvent(QEvent* event) {
    const bool isHandled = QScrollArea::viewportEvent(event);
    if (event->type() == QEvent::Resize && isVisible())
        refresh();
    return isHandled;
}

void JointList::scrollContentsBy(int dx, int dy) {
    QScrollArea::scrollContentsBy(dx, dy);
    if (isVisible())
        refresh();
}

/// What is half typed in an old row goes with it.
void JointList::startAgainFor(std::vector<NodeId> joints) {
    joints_ = std::move(joints);
    selected_ = noIndex;
    for (const auto& [axis, row] : std::exchange(rows_, {})) {
        for (QWidget* part : row->findChildren<QWidget*>())
            part->blockSignals(true);
        row->hide();
        row->deleteLater();
    }
    if (joints_.empty())
        return;
    rowHeight_ = rowAt(0).sizeHint().height();
    verticalScrollBar()->setSingleStep(rowHeight_ / 2);
    const int height =
        static_cast<int>(std::min<std::size_t>(joints_.size() * static_cast<std::size_t>(rowHeight_), QWIDGETSIZE_MAX));
    widget()->setFixedHeight(height);
}

JointRow& JointList::rowAt(std::size_t axis) {
    JointRow*& row = rows_[axis];
    if (!row) {
        row = new JointRow(editing_, axis, widget());
        row->show();
    }
    return *row;
}

} // namespace orrery
