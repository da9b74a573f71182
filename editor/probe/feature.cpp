#include "editor/probe/feature.h"

#include "editor/files/document_files.h"
#include "editor/probe/probe_editing.h"
#include "editor/probe/probe_panel.h"
#include "editor/probe/probe_strip.h"
#include "editor/probe/probe_tool.h"
#include "engine/playback/queries/text.h"
#include "viewer/analysis/row_list.h"
#include "viewer/probe/miss_search.h"
#include "viewer/probe/probe_layer.h"
#include "viewer/probe/query_spot.h"
#include "viewer/qt_text.h"
#include "viewer/timeline/timeline_panel.h"

#include <QClipboard>
#include <QDockWidget>
#include <QFileInfo>
#include <QGuiApplication>

namespace orrery {
namespace {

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

void copyLua(Editor& editor, const Probe& probe) {
    const ProbeQuery asked = probe.asked();
    const std::string lua = luaOf(*editor.workspace().playback(), asked, editor.workspace().playhead().time());
    QGuiApplication::clipboard()->setText(toQt(lua));
    editor.notices.post("probe", {.text = "Copied the probe as Lua, for the console or orrery run.", .fades = true});
}

MissSearch::Source missesOfPinned(Viewport& viewport, Probe& probe, const ProbeHistory& history) {
    Workspace& workspace = probe.workspace();
    const auto claim = [&] {
        using enum MissSearch::Claim;
        if (probe.pinned() == noIndex)
            return history.tracks().empty() ? None : Present;
        return workspace.selection().contains(workspace.occurrences().pathOf(probe.pinned())) ? Selected : InPanel;
    };
    const auto find = [&](bool forwards) -> std::optional<MissSearch::Miss> {
        const auto miss = history.missFrom(workspace.playhead().time(), forwards, probe.pinned());
        if (!miss)
            return std::nullopt;
        return MissSearch::Miss{miss->time, [&, place = *miss] {
                                    jumpTo(workspace, place.time);
                                    probe.choose(place.probe);
                                    goTo(viewport,
                                         spotOfQuery(probe.asked().query, probe.result().value_or(QueryResult()),
                                                     probe.carrier(), workspace.occurrences()));
                                }};
    };
    return {claim, find};
}

void goToMiss(Editor& editor, const MissSearch& misses, const ProbeHistory& history, bool forwards) {
    if (const auto miss = misses.nearest(forwards)) {
        editor.notices.withdraw("probe");
        return miss->show();
    }
    const bool isComplete = history.isComplete() && !editor.workspace().isSimulating();
    const QString text = QString("No miss starts %1 this%2%3.")
                             .arg(forwards ? "after" : "before", isComplete ? "" : " so far",
                                  misses.isOfSelection() ? " for the selection" : "");
    editor.notices.post("probe", {.text = text, .fades = true});
}

ProbeServices addCommands(FeatureHost& host, Editor& editor, DocumentFiles& files, Probe& probe, ProbeTool& tool,
                          const ProbeHistory& history, ProbePanel& panel) {
    auto& editing = host.own<ProbeEditing>(editor.document, probe);
    auto& misses = host.own<MissSearch>();
    misses.add(missesOfPinned(editor.viewport, probe, history));
    host.menus.physics.addSeparator();
    QMenu& menu = *host.menus.physics.addMenu("P&robes");
    const auto add = [&](const Command& command, const std::function<void()>& run) {
        return editor.commands.add(menu, command, run);
    };
    const auto isAimed = [&probe] { return probe.isAimed(); };
    const auto hasQueries = [&misses] { return misses.hasQueries(); };

    QAction* down = add({.id = "probe.down",
                         .text = "Probe &Down from Selection",
                         .keys = "Shift+P",
                         .icon = "probe_down",
                         .tip = "A ground check that follows the selected node",
                         .isEnabled = [&] { return editing.selectedCarrier() != noIndex; }},
                        [&] { tool.aimDownFrom(editing.selectedCarrier()); });
    QAction* pin = add({.id = "probe.pin",
                        .text = "&Pin Probe",
                        .keys = "Ctrl+P",
                        .icon = "pin",
                        .tip = "Keep it in the scene, and show its hits and misses along the timeline",
                        .buttonText = "Pin",
                        .isEnabled = [&] { return editing.canPin(); }},
                       [&] { editing.pin(); });
    QAction* attach = add({.id = "probe.attach",
                           .text = "&Attach Probe to Selection",
                           .icon = "probe_attach",
                           .tip = "It then moves with the selected node",
                           .isEnabled = [&] { return editing.canAttach(); }},
                          [&] { editing.attach(); });
    QAction* detach = add({.id = "probe.detach",
                           .text = "D&etach Probe",
                           .icon = "probe_detach",
                           .tip = "It stays where it is now",
                           .isEnabled = [&] { return editing.canDetach(); }},
                          [&] { editing.detach(); });
    menu.addSeparator();
    QAction* previous = add({.id = "probe.previous_miss",
                             .text = "Pre&vious Miss",
                             .keys = "Ctrl+Shift+M",
                             .icon = "previous_miss",
                             .isEnabled = hasQueries},
                            [&] { goToMiss(editor, misses, history, false); });
    QAction* next = add({.id = "probe.next_miss",
                         .text = "&Next Miss",
                         .keys = "Shift+M",
                         .icon = "next_miss",
                         .isEnabled = hasQueries},
                        [&] { goToMiss(editor, misses, history, true); });
    menu.addSeparator();
    QAction* copy = add({.id = "probe.copy_command_line",
                         .text = "&Copy Probe as Command Line",
                         .icon = "command_line",
                         .tip = "An orrery query that gives the same answer",
                         .isEnabled = isAimed},
                        [&] { copyCommandLine(editor, files, probe); });
    QAction* lua = add({.id = "probe.copy_lua",
                        .text = "Copy Probe as L&ua",
                        .icon = "code",
                        .tip = "A script that gives the same answer",
                        .isEnabled = isAimed},
                       [&] { copyLua(editor, probe); });
    QAction* clear = add({.id = "probe.clear",
                          .text = "C&lear Probe",
                          .icon = "close",
                          .tip = "Empty the panel. A pinned probe stays in the scene",
                          .isEnabled = isAimed},
                         [&] { probe.clear(); });
    panel.addButtons({down, pin, attach, detach, nullptr, previous, next, nullptr, copy, lua, clear});

    // The probe changes with every frame that plays, but the commands only care whether it is aimed, and which it is.
    QObject::connect(&probe, &Probe::changed, &editing, [&, seen = std::tuple(false, noIndex, noIndex)]() mutable {
        if (const auto now = std::tuple(probe.isAimed(), probe.pinned(), probe.carrier());
            std::exchange(seen, now) != now)
            editor.commands.refresh();
    });
    return {probe, misses, previous, next,
            [&editor](const Cure& cure) { editor.document.apply(cure.label, cure.ofScene(editor.scene())); }};
}

} // namespace

ProbeServices addProbes(FeatureHost& host, Editor& editor, DocumentFiles& files) {
    auto& probe = host.own<Probe>(editor.workspace());
    auto& history = host.own<ProbeHistory>(editor.workspace());
    auto& tool = host.own<ProbeTool>(editor.viewport, probe);
    editor.viewport.addLayer(host.own<ProbeLayer>(probe));
    host.timeline.addStrip(new ProbeStrip(probe, history, host.timeline.axis()));

    auto* panel = new ProbePanel(probe);
    QDockWidget& dock = host.addBesideInspector("panel.probe", "Probe", panel);
    QDockWidget& inspector = host.inspectorDock;

    const QAction* choose = host.addTool({.id = "tool.probe",
                                          .text = "&Probe",
                                          .keys = "P",
                                          .icon = "probe",
                                          .tip = "Make a physics query, and see why it misses"},
                                         tool);
    ProbeServices services = addCommands(host, editor, files, probe, tool, history, *panel);

    QObject::connect(choose, &QAction::triggered, &dock, [&dock] { bringForward(dock); });
    QObject::connect(&probe, &Probe::chosen, &dock, [&dock] { bringForward(dock); });
    QObject::connect(panel, &ProbePanel::inspectionRequested, &inspector, [&inspector] { bringForward(inspector); });
    QObject::connect(panel, &ProbePanel::sceneCureChosen, &dock, services.applyCure);
    return services;
}

} // namespace orrery
