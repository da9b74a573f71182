#include "app/window/window_parts.h"
#include "viewer/probe/miss_search.h"
#include "viewer/script_log/log_layer.h"
#include "viewer/script_log/log_page.h"
#include "viewer/timeline/timeline_panel.h"

#include <QMainWindow>

namespace orrery {
namespace {

MissSearch::Source missesOfScripts(LogFocus& focus, const LogPage& page, QAction* showPage) {
    Workspace& workspace = focus.workspace();
    const auto selected = [&workspace] {
        return scriptsWithin(*workspace.playback(), workspace.selectedOccurrences());
    };
    const auto claim = [&workspace, &page, selected] {
        using enum MissSearch::Claim;
        if (!hasScripts(*workspace.playback()))
            return None;
        return !selected().empty() ? Selected : page.isVisible() ? InPanel : Present;
    };
    const auto find = [&workspace, &focus, showPage, selected](bool forwards) -> std::optional<MissSearch::Miss> {
        const auto miss = adjacentMiss(workspace.playback(), selected(), workspace.playhead().time(), forwards);
        if (!miss)
            return std::nullopt;
        return MissSearch::Miss{miss->time, [&focus, showPage, row = *miss] {
                                    showPage->trigger();
                                    focus.goTo(row);
                                }};
    };
    return {claim, find};
}

} // namespace

void addScriptLog(WindowParts& parts) {
    Editor& editor = parts.editor;
    Commands& commands = editor.commands;
    auto& focus = parts.own<LogFocus>(editor.workspace());
    auto& layer = parts.own<LogLayer>(focus);
    Probe& probe = *parts.window.findChild<Probe*>();

    editor.viewport.addLayer(layer);
    QMenu& overlays = parts.overlaysMenu;
    QAction* toggle = commands.addToggle(
        overlays, {.text = "Script &Queries and Prints", .tip = "Those of the step at the playhead"},
        [&layer] { return layer.isShown(); }, [&layer](bool on) { layer.setShown(on); });
    overlays.insertAction(commands.named("Trails"), toggle);

    QMenu& menu = *parts.physicsMenu.addMenu("Script Lo&g");
    QAction* open = commands.add(menu,
                                 {.text = "&Open Script at Entry",
                                  .icon = "source_line",
                                  .tip = "Show the line that the log's entry comes from",
                                  .buttonText = "Script",
                                  .isEnabled = [&focus] { return focus.hasScript(); }},
                                 [&focus] { focus.openScript(); });
    QAction* load = commands.add(menu,
                                 {.text = "Load Query into &Probe",
                                  .icon = "probe",
                                  .tip = "To try it with another mask, reach or shape",
                                  .buttonText = "To Probe",
                                  .isEnabled = [&focus] { return focus.hasQuery(); }},
                                 [&focus, &probe] { focus.loadInto(probe); });
    QObject::connect(&focus, &LogFocus::changed, open, [&focus, open, load] {
        open->setEnabled(focus.hasScript());
        load->setEnabled(focus.hasQuery());
    });

    auto* page = new LogPage(focus, {commands.named("Previous Miss"), commands.named("Next Miss")}, {open, load});
    parts.timeline.addPage(page, "Log");
    QAction* show = commands.add(
        menu, {.text = "Show &Log", .keys = "F9", .icon = "printed", .tip = "What scripts print, and their queries"},
        [&timeline = parts.timeline, page] { timeline.showPage(*page); });
    menu.insertAction(open, show);
    parts.window.findChild<MissSearch*>()->add(missesOfScripts(focus, *page, show));
    QObject::connect(page, &LogPage::cureChosen, page,
                     [&editor](const Cure& cure) { editor.document.apply(cure.label, cure.ofScene(editor.scene())); });
}

} // namespace orrery
