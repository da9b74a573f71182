#pragma once

#include "editor/pose/pose_editing.h"
#include "viewer/widgets.h"

#include <QWidget>

namespace orrery {

class JointSlider;
class NumberBox;

/// One axis of the current mechanism: its name, number and key mark, above a slider between its limits.
class JointRow : public QWidget {
    Q_OBJECT
public:
    JointRow(PoseEditing& editing, std::size_t axis, QWidget* parent);

    void showJoint(const Mechanism& mechanism, double value, std::optional<double> actual, bool isSelected);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showKey(const Mechanism& mechanism);
    void beginDrag();
    void endDrag(bool cancelled);

    PoseEditing& editing_;
    std::size_t axis_;
    ElidedLabel* name_;
    NumberBox* number_;
    QLabel* unit_;
    QToolButton* key_;
    QLabel* least_;
    JointSlider* slider_;
    QLabel* most_;
    double value_ = 0;
    double step_ = 1;
    std::optional<double> draggedFrom_;
    bool isSelected_ = false;
};

} // namespace orrery
