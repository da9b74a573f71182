#pragma once

#include "viewer/probe/probe.h"

#include <QWidget>

class QLabel;

namespace orrery {

/// What the probe hits at the playhead, and what it passed on the way.
class ProbePanel : public QWidget {
    Q_OBJECT
public:
    ProbePanel(Workspace& workspace, Probe& probe);

    QSize sizeHint() const override { return {316, 142}; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    QString report() const;

    Workspace& workspace_;
    Probe& probe_;
    QLabel* text_;
};

} // namespace orrery
