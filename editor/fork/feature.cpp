#include "editor/fork/feature.h"

#include "editor/files/document_files.h"
#include "editor/files/file_grants.h"
#include "editor/fork/capture_ghost.h"
#include "editor/fork/drift_strip.h"
#include "editor/fork/forking.h"
#include "engine/capture/compare/ghost.h"
#include "viewer/overlays/physics_overlays.h"
#include "viewer/timeline/timeline_panel.h"

#include <QFileDialog>
#include <QMainWindow>

#include <utility>

namespace orrery {
namespace {

void chooseCapture(QWidget& window, const QString& folder, QObject& context,
                   const std::function<void(const QString&)>& use) {
    auto* dialog = new QFileDialog(&window, "Compare with Capture", folder, "Captures (*.mcap *.MCAP);;All files (*)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, &context, use);
    dialog->open();
}

void addGhostCommands(QMenu& menu, FeatureHost& host, Editor& editor, DocumentFiles& files, GhostFile& ghost,
                      DriftWatch& watch) {
    const auto compare = [&](const QString& file) {
        files.grants().adopt({file});
        if (!editor.document.apply("Compare with Capture", setGhost(*editor.workspace().playback(), file)))
            return;
        ghost.readAgain();
        watch.announceNext();
    };
    host.commands.add(menu,
                      {.id = "physics.compare_with_capture",
                       .text = "Compare with Capture…",
                       .tip = "Show a capture as a ghost, and go to the first step and body that differ"},
                      [&, compare] { chooseCapture(host.window, files.startingFolder(), ghost, compare); });
    host.commands.add(
        menu,
        {.id = "physics.remove_ghost",
         .text = "Remove Ghost",
         .tip = "Stop comparing the scene with a capture",
         .isEnabled = [&ghost] { return ghost.isNamed(); }},
        [&editor] { editor.document.apply("Remove Ghost", removeGhost(*editor.workspace().playback())); });
    QObject::connect(&ghost, &GhostFile::changed, &host.commands, &Commands::refresh);
}

} // namespace

void addForks(FeatureHost& host, Editor& editor, DocumentFiles& files, PhysicsOverlays& overlays) {
    auto& ghost = host.own<GhostFile>(host.workspace, files, host.notices, host.window);
    auto& watch = host.own<DriftWatch>(host.workspace, ghost, host.notices);
    auto& forking = host.own<Forking>(editor.document, host.jobs, host.notices, ghost, host.window);

    QMenu& menu = *host.menus.physics.addMenu("Forks");
    host.commands.add(menu,
                      {.id = "physics.fork_here",
                       .text = "Fork Here",
                       .keys = "Alt+Shift+F",
                       .tip = "Turn this moment of the capture into a scene to edit, with the capture as its ghost",
                       .isEnabled = [&host] { return holdsCapture(*host.workspace.playback()); }},
                      [&] { forking.forkAt(host.workspace.playhead().time()); });
    addGhostCommands(menu, host, editor, files, ghost, watch);

    host.timeline.addStrip(new DriftStrip(host.workspace, host.timeline.axis(), ghost, watch));
    PhysicsOverlay& overlay = overlays.add(OverlayKind::Ghosts, captureGhostOverlay(watch), true);
    host.commands.addToggle(
        host.menus.overlays,
        {.id = "overlay.capture_ghost",
         .text = "Ghost of the C&apture",
         .tip = "The capture that the scene was forked from, or is compared with"},
        [&] { return overlays.shows(overlay); },
        [&](bool on) {
            overlays.setShown(overlay, on);
            host.viewport.redraw();
        });
    QObject::connect(&watch, &DriftWatch::changed, &host.viewport,
                     [&, drawn = static_cast<const Pairing*>(nullptr)]() mutable {
                         const Pairing* pairing = watch.drift() ? watch.drift()->pairing.get() : nullptr;
                         if (std::exchange(drawn, pairing) != pairing)
                             host.viewport.redraw();
                     });
}

} // namespace orrery
