#include "editor/sweep/feature.h"

#include "editor/sweep/ghost_layer.h"
#include "editor/sweep/sweep_panel.h"

#include <QDockWidget>

namespace orrery {

void addSweeps(FeatureHost& host, Editor& editor) {
    auto& session = host.own<SweepSession>(editor.document, host.jobs);
    auto* panel = new SweepPanel(session, [&host] { return host.sceneFile().path; });
    QDockWidget& dock = host.addBesideInspector("panel.sweep", "Sweep", panel);

    auto& ghosts = host.own<TrialGhostLayer>(session);
    host.viewport.addLayer(ghosts);
    const auto showGhosts = [&ghosts, &session, &dock] {
        ghosts.setShown(session.showsGhosts() && dock.toggleViewAction()->isChecked());
    };
    QObject::connect(&session, &SweepSession::changed, &dock, showGhosts);
    QObject::connect(dock.toggleViewAction(), &QAction::toggled, &dock, showGhosts);
    QObject::connect(&ghosts, &TrialGhostLayer::redrawNeeded, &host.viewport, &Viewport::redraw);

    const auto open = [panel, &dock](SweepForm::Mode mode) {
        bringForward(dock);
        panel->form().setMode(mode);
    };
    host.commands.addAfter("analysis.problems",
                           {.id = "sweep.goal_seek",
                            .text = "&Goal Seek",
                            .tip = "Find the value of an attribute at which a measure hits a target"},
                           [open] { open(SweepForm::Mode::Goal); });
    host.commands.addAfter("analysis.problems",
                           {.id = "sweep.show",
                            .text = "S&weep",
                            .icon = "sweep",
                            .tip = "Run the scene with many values, and measure each trial"},
                           [open] { open(SweepForm::Mode::Grid); });
}

} // namespace orrery
