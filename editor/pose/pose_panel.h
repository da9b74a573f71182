#pragma once

#include "editor/pose/pose_editing.h"
#include "viewer/commands/commands.h"
#include "viewer/widgets.h"

class QCheckBox;

namespace orrery {

class JointList;

/// The joints of the current mechanism, with what acts on them all.
class PosePanel : public QWidget {
    Q_OBJECT
public:
    PosePanel(PoseEditing& editing, MechanismChoice& choice, const Commands& commands);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QWidget* newControls(const Commands& commands);
    QWidget* newEmptyState(const Commands& commands);
    void refresh();
    QString describeEdits(const Mechanism& mechanism) const;

    PoseEditing& editing_;
    MechanismChoice& choice_;
    ElidedLabel* title_;
    QCheckBox* freeBase_;
    JointList* list_;
    QLabel* caption_;
    QWidget* controls_;
    QWidget* emptyState_;
};

} // namespace orrery
