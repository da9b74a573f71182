#include "editor/probe/probe_panel.h"

#include "editor/probe/probe_form.h"
#include "viewer/action_buttons.h"
#include "viewer/commands/keymap.h"
#include "viewer/probe/report_view.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"

#include <QAction>
#include <QBoxLayout>

namespace orrery {

ProbePanel::ProbePanel(Probe& probe)
    : probe_(probe), buttons_(new QHBoxLayout), title_(new ElidedLabel("heading")), form_(new ProbeForm(probe)),
      report_(new ReportView(probe.workspace())) {
    title_->setObjectName("subject");
    auto* header = new QVBoxLayout;
    header->setContentsMargins(8, 0, 8, 2);
    header->setSpacing(4);
    header->addLayout(buttons_);
    header->addWidget(title_);
    buttons_->setSpacing(1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(form_);
    column->addWidget(report_, 1);

    connect(&probe, &Probe::changed, this, &ProbePanel::refresh);
    connect(&probe.workspace().selection(), &Selection::changed, this, &ProbePanel::refresh);
    connect(&keymap(), &Keymap::changed, this, &ProbePanel::refresh);
    connect(report_, &ReportView::inspectionRequested, this, &ProbePanel::inspectionRequested);
    connect(report_, &ReportView::cureChosen, this, [this](const Cure& cure) {
        if (cure.ofProbe)
            probe_.edit({cure.label, cure.ofProbe});
        else
            emit sceneCureChosen(cure);
    });
}

void ProbePanel::addButtons(std::initializer_list<QAction*> actions) {
    for (QAction* action : actions) {
        if (!action) {
            buttons_->addStretch();
            continue;
        }
        const bool hasShortText = action->iconText().size() < keymap().nameOf(action->objectName()).size();
        buttons_->addWidget(
            actionButton(*action, hasShortText ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly));
    }
}

void ProbePanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ProbePanel::refresh() {
    if (!isVisible())
        return;
    title_->setFullText(title());
    form_->refresh();
    report_->display(reportOf(probe_));
}

QString ProbePanel::title() const {
    const Playback& playback = *probe_.workspace().playback();
    if (probe_.pinned() != noIndex)
        return toQt(playback.pathOf(probe_.pinned()));
    if (probe_.carrier() != noIndex)
        return toQt("Not pinned, following " + playback.occurrences()[probe_.carrier()].node->name);
    return probe_.isAimed() ? "Not pinned" : "Not aimed yet";
}

} // namespace orrery
