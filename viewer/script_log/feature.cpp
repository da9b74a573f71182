#include "viewer/script_log/feature.h"

#include "viewer/script_log/log_layer.h"
#include "viewer/script_log/log_page.h"
#include "viewer/timeline/timeline_panel.h"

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

void addScriptLog(FeatureHost& host, const ProbeServices& probes) {
    Commands& commands = host.commands;
    auto& focus = host.own<LogFocus>(host.workspace);
    auto& layer = host.own<LogLayer>(focus);
    Probe& probe = probes.probe;

    host.viewport.addLayer(layer);
    QMenu& overlays = host.menus.overlays;
    QAction* toggle = commands.addToggle(
        overlays,
        {.id = "overlay.scripts", .text = "Script &Queries and Prints", .tip = "Those of the step at the playhead"},
        [&layer] { return layer.isShown(); }, [&layer](bool on) { layer.setShown(on); });
    overlays.insertAction(commands.action("overlay.trails"), toggle);

    QMenu& menu = *host.menus.physics.addMenu("Script Lo&g");
    QAction* open = commands.add(menu,
                                 {.id = "log.open_script",
                                  .text = "&Open Script at Entry",
                                  .icon = "source_line",
                                  .tip = "Show the line that the log's entry comes from",
                                  .buttonText = "Script",
                                  .isEnabled = [&focus] { return focus.hasScript(); }},
                                 [&focus] { focus.openScript(); });
    QAction* load = commands.add(menu,
                                 {.id = "log.load_into_probe",
                                  .text = "Load Query into &Probe",
                                  .icon = "probe",
                                  .tip = "To try it with another mask, reach or shape",
                                  .buttonText = "To Probe",
                                  .isEnabled = [&focus] { return focus.hasQuery(); }},
                                 [&focus, &probe] { focus.loadInto(probe); });
    QObject::connect(&focus, &LogFocus::changed, open, [&focus, open, load] {
        open->setEnabled(focus.hasScript());
        load->setEnabled(focus.hasQuery());
    });

    auto* page = new LogPage(focus, {probes.previousMiss, probes.nextMiss}, {open, load});
    host.timeline.addPage(page, "Log");
    QAction* show = commands.add(menu,
                                 {.id = "log.show",
                                  .text = "Show &Log",
                                  .keys = "F9",
                                  .icon = "printed",
                                  .tip = "What scripts print, and their queries"},
                                 [&timeline = host.timeline, page] { timeline.showPage(*page); });
    menu.insertAction(open, show);
    probes.misses.add(missesOfScripts(focus, *page, show));
    QObject::connect(page, &LogPage::cureChosen, page, probes.applyCure);
}

} // namespace orrery
