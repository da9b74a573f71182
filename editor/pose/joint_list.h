#pragma once

#include "editor/pose/pose_editing.h"

#include <QScrollArea>

namespace orrery {

class JointRow;

/// A row for each axis. Rows are made when they first come into view, and only those in view are kept up to date.
class JointList : public QScrollArea {
    Q_OBJECT
public:
    JointList(PoseEditing& editing, MechanismChoice& choice);

    void refresh();

protected:
    bool viewportEvent(QEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void startAgainFor(std::vector<NodeId> joints);
    JointRow& rowAt(std::size_t axis);

    PoseEditing& editing_;
    MechanismChoice& choice_;
    std::vector<NodeId> joints_; // That the rows are for.
    std::map<std::size_t, JointRow*> rows_;
    std::size_t selected_ = noIndex;
    int rowHeight_ = 0;
};

} // namespace orrery
