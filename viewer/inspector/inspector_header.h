#pragma once

#include "viewer/widgets.h"
#include "viewer/workspace.h"

class QLineEdit;

namespace orrery {

/// Says what the inspector shows: its name, path and world, and the other paths on which it occurs.
class InspectorHeader : public QWidget {
    Q_OBJECT
public:
    explicit InspectorHeader(Workspace& workspace);

signals:
    void renamed(const orrery::Path& path, const QString& name);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    void listPaths(QMenu& menu);

    Workspace& workspace_;
    QLabel* icon_;
    QLineEdit* name_;
    QLabel* title_;
    ElidedLabel* path_;
    ElidedLabel* world_;
    QToolButton* paths_;
    Path named_;
};

} // namespace orrery
