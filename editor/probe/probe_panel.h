#pragma once

#include "viewer/probe/cures.h"

class QBoxLayout;

namespace orrery {

class ElidedLabel;
class ProbeForm;
class ReportView;

/// What the probe asks at the playhead, what it hits, and why it passes the rest.
class ProbePanel : public QWidget {
    Q_OBJECT
public:
    explicit ProbePanel(Probe& probe);

    /// A null action leaves a gap.
    void addButtons(std::initializer_list<QAction*> actions);
    QSize sizeHint() const override { return {316, 480}; }

signals:
    /// For a cure that changes something other than the probe.
    void sceneCureChosen(const orrery::Cure& cure);
    void inspectionRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    QString title() const;

    Probe& probe_;
    QBoxLayout* buttons_;
    ElidedLabel* title_;
    ProbeForm* form_;
    ReportView* report_;
};

} // namespace orrery
