#include "app/window/main_window.h"
#include "app/window/window_parts.h"
#include "editor/probe/probe_editing.h"
#include "engine/simulation/query_text.h"
#include "viewer/probe/probe_layer.h"
#include "viewer/probe/probe_panel.h"
#include "viewer/probe/probe_strip.h"
#include "viewer/probe/probe_tool.h"
#include "viewer/qt_text.h"
#include "viewer/timeline/timeline_panel.h"

#include <QClipboard>
#include <QDockWidget>
#include <QFileInfo>
#include <QGuiApplication>

namespace orrery {
namespace {

void bringForward(QDockWidget& dock) {
    dock.show();
    dock.raise();
}

/// The command reads the scene from its file, so that must be there and up to date.
void copyCommandLine(Editor& editor, DocumentFiles& files, const Probe& probe) {
    const Notice::Choice save{"Save and Copy", [&] { files.save([&] { copyCommandLine(editor, files, probe); }); }};
    if (files.path().isEmpty())
        return editor.notices.post("probe", {.text = "The command needs the scene in a file.", .choices = {save}});

    const ProbeQuery asked = probe.asked();
    const QueryCall call{asked.query, editor.workspace().playhead().time(),
                         asked.world == noIndex ? "" : editor.workspace().playback()->nameOf(asked.world)};
    QGuiApplication::clipboard()->setText(
        toQt(commandLineOf(call, QFileInfo(files.path()).absoluteFilePath().toStdString())));
    editor.notices.post("probe", editor.document.isModified()
                                     ? Notice{.kind = Notice::Kind::Warning,
                                              .text = "Copied, but the file lacks your latest changes.",
                                              .choices = {save}}
                                     : Notice{.text = "Copied the probe as a command line.", .fades = true});
}

void goToMiss(Editor& editor, Probe& probe, const ProbeHistory& history, bool forwards) {
    Playhead& playhead = editor.workspace().playhead();
    const auto miss = history.missFrom(playhead.time(), forwards, probe.pinned());
    if (!miss) {
        const QString text = QString("No miss starts %1 this%2.")
                                 .arg(forwards ? "after" : "before", history.isComplete() ? "" : " so far");
        return editor.notices.post("probe", {.text = text, .fades = true});
    }
    editor.notices.withdraw("probe");
    playhead.setPlaying(false);
    playhead.seek(miss->time);
    probe.choose(miss->probe);
}

void addCommands(WindowParts& parts, Probe& probe, ProbeTool& tool, const ProbeHistory& history, ProbePanel& panel) {
    Editor& editor = parts.editor;
    auto& editing = parts.own<ProbeEditing>(editor.document, probe);
    DocumentFiles& files = dynamic_cast<MainWindow&>(parts.window).files();
    parts.physicsMenu.addSeparator();
    QMenu& menu = *parts.physicsMenu.addMenu("P&robes");
    const auto add = [&](const Command& command, const std::function<void()>& run) {
        return editor.commands.add(menu, command, run);
    };
    const auto isAimed = [&probe] { return probe.isAimed(); };
    const auto hasPinned = [&history] { return !history.tracks().empty(); };

    QAction* down = add({.text = "Probe &Down from Selection",
                         .keys = "Shift+P",
                         .icon = "probe_down",
                         .tip = "A ground check that follows the selected node",
                         .isEnabled = [&] { return editing.selectedCarrier() != noIndex; }},
                        [&] { tool.aimDownFrom(editing.selectedCarrier()); });
    QAction* pin = add({.text = "&Pin Probe",
                        .keys = "Ctrl+P",
                        .icon = "pin",
                        .tip = "Keep it in the scene, and show its hits and misses along the timeline",
                        .buttonText = "Pin",
                        .isEnabled = [&] { return editing.canPin(); }},
                       [&] { editing.pin(); });
    QAction* attach = add({.text = "&Attach Probe to Selection",
                           .icon = "probe_attach",
                           .tip = "It then moves with the selected node",
                           .isEnabled = [&] { return editing.canAttach(); }},
                          [&] { editing.attach(); });
    QAction* detach = add({.text = "D&etach Probe",
                           .icon = "probe_detach",
                           .tip = "It stays where it is now",
                           .isEnabled = [&] { return editing.canDetach(); }},
                          [&] { editing.detach(); });
    menu.addSeparator();
    QAction* previous =
        add({.text = "Pre&vious Miss", .keys = "Ctrl+Shift+M", .icon = "previous_miss", .isEnabled = hasPinned},
            [&] { goToMiss(editor, probe, history, false); });
    QAction* next = add({.text = "&Next Miss", .keys = "Shift+M", .icon = "next_miss", .isEnabled = hasPinned},
                        [&] { goToMiss(editor, probe, history, true); });
    menu.addSeparator();
    QAction* copy = add({.text = "&Copy Probe as Command Line",
                         .icon = "command_line",
                         .tip = "An orrery query that gives the same answer",
                         .isEnabled = isAimed},
                        [&] { copyCommandLine(editor, files, probe); });
    QAction* clear = add({.text = "C&lear Probe",
                          .icon = "close",
                          .tip = "Empty the panel. A pinned probe stays in the scene",
                          .isEnabled = isAimed},
                         [&] { probe.clear(); });
    panel.addButtons({down, pin, attach, detach, nullptr, previous, next, nullptr, copy, clear});

    // The probe changes with every frame that plays, but the commands only care whether it is aimed, and which it is.
    QObject::connect(&probe, &Probe::changed, &editing, [&, seen = std::tuple(false, noIndex, noIndex)]() mutable {
        if (const auto now = std::tuple(probe.isAimed(), probe.pinned(), probe.carrier());
            std::exchange(seen, now) != now)
            editor.commands.refresh();
    });
}

} // namespace

void addProbes(WindowParts& parts) {
    Editor& editor = parts.editor;
    auto& probe = parts.own<Probe>(editor.workspace());
    auto& history = parts.own<ProbeHistory>(editor.workspace());
    auto& tool = parts.own<ProbeTool>(editor.viewport, probe);
    editor.viewport.addLayer(parts.own<ProbeLayer>(probe));
    parts.timeline.addStrip(new ProbeStrip(probe, history, parts.timeline.axis()));

    auto* panel = new ProbePanel(probe);
    QDockWidget& dock = parts.addDock("Probe", panel, Qt::RightDockWidgetArea);
    auto* inspector = parts.window.findChild<QDockWidget*>("Inspector");
    parts.window.tabifyDockWidget(inspector, &dock);
    dock.hide();

    const QAction* choose = parts.addTool(
        {.text = "&Probe", .keys = "P", .icon = "probe", .tip = "Make a physics query, and see why it misses"}, tool);
    addCommands(parts, probe, tool, history, *panel);

    QObject::connect(choose, &QAction::triggered, &dock, [&dock] { bringForward(dock); });
    QObject::connect(&probe, &Probe::chosen, &dock, [&dock] { bringForward(dock); });
    QObject::connect(panel, &ProbePanel::inspectionRequested, inspector, [inspector] { bringForward(*inspector); });
    QObject::connect(panel, &ProbePanel::sceneCureChosen, &dock,
                     [&editor](const Cure& cure) { editor.document.apply(cure.label, cure.ofScene(editor.scene())); });
}

} // namespace orrery
