#pragma once

#include "engine/scene/scene.h"

#include <QWidget>

namespace orrery {

class Workspace;

/// The clips of the nearest node on the current path that has any, a line for each.
class ClipList : public QWidget {
    Q_OBJECT
public:
    explicit ClipList(Workspace& workspace);

    bool isEmpty() const { return clips_.empty(); }
    void refresh();

signals:
    void playRequested(const orrery::Path& clip, bool plays);
    void loopRequested(const orrery::Path& clip, bool loops);

private:
    class Line;

    Line* addLine();
    Path pathOf(std::size_t line) const;

    Workspace& workspace_;
    Path holder_;
    std::vector<NodeId> clips_;
    std::vector<Line*> lines_; // Those beyond the clips are hidden.
};

} // namespace orrery
