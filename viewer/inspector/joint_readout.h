#pragma once

#include "engine/playback/joint_reading.h"

#include <QWidget>

class QLabel;

namespace orrery {

class Workspace;

/// What the current node does at the playhead, if it is a joint. Nothing in it can be edited.
class JointReadout : public QWidget {
public:
    explicit JointReadout(Workspace& workspace);

    bool isEmpty() const { return isEmpty_; }
    void refresh();

private:
    Workspace& workspace_;
    bool isEmpty_ = true;
    std::vector<Freedom> freedoms_; // Those that the lines were made for.
    std::vector<QLabel*> values_;
};

} // namespace orrery
