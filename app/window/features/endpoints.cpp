#include "app/window/window_parts.h"
#include "editor/endpoints/phase_screens.h"
#include "engine/scene/attributes/endpoint.h"
#include "engine/scene/attributes/look.h"
#include "viewer/endpoints/scene_values_panel.h"
#include "viewer/endpoints/sight_overlay.h"
#include "viewer/endpoints/snapshot_export.h"
#include "viewer/inspector/inspector.h"
#include "viewer/overlays/physics_overlays.h"

#include <QDockWidget>
#include <QMainWindow>

namespace orrery {
namespace {

void addLineOfSight(WindowParts& parts, const TransmitterChoice& choice) {
    Editor& editor = parts.editor;
    auto& overlays = *parts.window.findChild<PhysicsOverlays*>();
    auto made = std::make_unique<SightOverlay>(editor.workspace(), choice);
    QObject::connect(made.get(), &SightOverlay::changed, &editor.viewport, &Viewport::redraw);
    made->setParent(&overlays);
    PhysicsOverlay& sight = overlays.add(OverlayKind::Sight, std::move(made), true);
    QAction* toggle = editor.commands.addToggle(
        parts.overlaysMenu, {.text = "&Line of Sight", .tip = "From the chosen transmitter to each receiver and grid"},
        [&] { return overlays.shows(sight); },
        [&](bool on) {
            overlays.setShown(sight, on);
            editor.viewport.redraw();
        });
    parts.overlaysMenu.insertAction(editor.commands.named("Node Icons"), toggle);
}

QAction* addSnapshotExport(WindowParts& parts) {
    Editor& editor = parts.editor;
    auto& snapshots = parts.own<SnapshotExport>(editor.workspace(), parts.jobs, parts.window);
    return parts.addAfter("Import Model",
                          {.text = "Export Snapsho&t…",
                           .icon = "export",
                           .tip = "The scene at the playhead, as JSON for an outside solver",
                           .buttonText = "Export snapshot…",
                           .isEnabled = [&] { return !snapshots.isBusy(); }},
                          [&] { snapshots.askAndWrite(); });
}

void addPanel(WindowParts& parts, TransmitterChoice& choice) {
    auto* panel = new SceneValuesPanel(parts.editor.workspace(), choice, addSnapshotExport(parts));
    QObject::connect(&parts.editor.document, &Document::stateChanged, panel, &SceneValuesPanel::settle);
    panel->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    parts.addDock("Scene Values", panel, Qt::LeftDockWidgetArea).hide();
}

void addPhaseScreens(WindowParts& parts) {
    Editor& editor = parts.editor;
    QAction* choose = parts.addAfter("Delete Material",
                                     {.text = "Phase Screen from Image…",
                                      .tip = "Give the selected shapes a height map, from a greyscale image",
                                      .buttonText = "Phase screen…",
                                      .isEnabled = [&] { return editor.current() && editor.current()->hasShape(); }},
                                     [&editor, &window = parts.window] { choosePhaseScreen(editor, window); });
    const auto hasScreen = [&] {
        return editor.current() && editor.current()->attributes.isSet(attr::phaseScreenHeights);
    };
    QAction* remove = parts.addAfter("Phase Screen from Image",
                                     {.text = "Remove Phase Screen", .buttonText = "Remove", .isEnabled = hasScreen},
                                     [&] { removePhaseScreen(editor); });
    parts.inspector.addSectionAction(Inspector::Subject::Nodes, attr::material.section, choose);
    parts.inspector.addSectionAction(Inspector::Subject::Nodes, attr::phaseScreenHeights.section, remove);
}

} // namespace

void addEndpoints(WindowParts& parts) {
    auto& choice = parts.own<TransmitterChoice>(parts.editor.workspace());
    addLineOfSight(parts, choice);
    addPanel(parts, choice);
    addPhaseScreens(parts);
}

} // namespace orrery
