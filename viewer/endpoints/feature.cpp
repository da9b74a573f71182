#include "viewer/endpoints/feature.h"

#include "viewer/endpoints/scene_values_panel.h"
#include "viewer/endpoints/sight_overlay.h"
#include "viewer/endpoints/snapshot_export.h"
#include "viewer/overlays/physics_overlays.h"

#include <QDockWidget>
#include <QMainWindow>

namespace orrery {
namespace {

void addLineOfSight(FeatureHost& host, PhysicsOverlays& overlays, const TransmitterChoice& choice) {
    auto made = std::make_unique<SightOverlay>(host.workspace, choice);
    QObject::connect(made.get(), &SightOverlay::changed, &host.viewport, &Viewport::redraw);
    made->setParent(&overlays);
    PhysicsOverlay& sight = overlays.add(OverlayKind::Sight, std::move(made), true);
    QAction* toggle = host.commands.addToggle(
        host.menus.overlays,
        {.id = "overlay.line_of_sight",
         .text = "&Line of Sight",
         .tip = "From the chosen transmitter to each receiver and grid"},
        [&] { return overlays.shows(sight); },
        [&](bool on) {
            overlays.setShown(sight, on);
            host.viewport.redraw();
        });
    host.menus.overlays.insertAction(host.commands.action("overlay.node_icons"), toggle);
}

QAction* addSnapshotExport(FeatureHost& host) {
    auto& snapshots = host.own<SnapshotExport>(host.workspace, host.jobs, host.window);
    return host.commands.addAfter("file.import_model",
                                  {.id = "file.export_snapshot",
                                   .text = "Export Snapsho&t…",
                                   .icon = "export",
                                   .tip = "The scene at the playhead, as JSON for an outside solver",
                                   .buttonText = "Export snapshot…",
                                   .isEnabled = [&] { return !snapshots.isBusy(); }},
                                  [&] { snapshots.askAndWrite(); });
}

void addPanel(FeatureHost& host, TransmitterChoice& choice) {
    auto* panel = new SceneValuesPanel(host.workspace, choice, addSnapshotExport(host));
    QObject::connect(&host.workspace, &Workspace::settled, panel, &SceneValuesPanel::settle);
    panel->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    host.addDock("panel.scene_values", "Scene Values", panel, Qt::LeftDockWidgetArea).hide();
}

} // namespace

void addEndpoints(FeatureHost& host, PhysicsOverlays& overlays) {
    auto& choice = host.own<TransmitterChoice>(host.workspace);
    addLineOfSight(host, overlays, choice);
    addPanel(host, choice);
}

} // namespace orrery
