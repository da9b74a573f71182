#include "viewer/script_log/feature.h"

#include "engine/analysis/log/miss_finder.h"
#include "engine/capture/growth.h"
#include "viewer/background_jobs.h"
#include "viewer/script_log/log_layer.h"
#include "viewer/script_log/log_page.h"
#include "viewer/timeline/timeline_panel.h"
#include "viewer/viewport/go_to.h"

namespace orrery {
namespace {

constexpr std::chrono::milliseconds searchPatience{100};

/// For a search that would hold up the window.
void searchOn(FeatureHost& host, const std::shared_ptr<MissFinder>& finder,
              const std::function<void(const LogRow&)>& show) {
    const auto search = [finder](const Progress& progress) -> Status {
        while (!finder->advance(TimeLimit::after(searchPatience)))
            ORRERY_TRY(progress.reach(finder->shareSearched(), "Reading the log"));
        return {};
    };
    const auto finish = [&host, finder, show, searched = host.workspace.playback()](const Status&) {
        const auto& miss = finder->found();
        const Playback& now = *host.workspace.playback();
        Renumbering numbers(*searched, now);
        if (!miss)
            host.notices.post("probe", {.text = "No other miss starts that way.", .fades = true});
        else if (searched.get() == &now || grownSince(searched->scene(), now.scene()))
            show(renumbered(*miss, numbers));
        else // Its row is of another scene by now.
            goTo(host.viewport, {miss->time});
    };
    host.jobs.start({"miss", "Looking for a miss", {}, search, finish});
}

MissSearch::Source missesOfScripts(FeatureHost& host, LogFocus& focus, const LogPage& page, QAction* showPage) {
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
    const auto show = [&focus, showPage](const LogRow& row) {
        showPage->trigger();
        focus.goTo(row);
    };
    const auto find = [&host, &workspace, show, selected](bool forwards) -> std::optional<MissSearch::Miss> {
        host.jobs.cancel("miss");
        const auto finder =
            std::make_shared<MissFinder>(workspace.playback(), selected(), workspace.playhead().time(), forwards);
        if (!finder->advance(TimeLimit::after(searchPatience)))
            return MissSearch::Miss{forwards ? infinity : -infinity,
                                    [&host, finder, show] { searchOn(host, finder, show); }};
        const auto& miss = finder->found();
        return miss ? std::optional(MissSearch::Miss{miss->time, std::bind_front(show, *miss)}) : std::nullopt;
    };
    return {claim, find};
}

} // namespace

void addScriptLog(FeatureHost& host, const ProbeServices& probes) {
    Commands& commands = host.commands;
    auto& focus = host.own<LogFocus>(host.viewport);
    auto& layer = host.own<LogLayer>(focus);
    Probe& probe = probes.probe;

    host.viewport.addLayer(layer);
    QMenu& overlays = host.menus.overlays;
    QAction* toggle = commands.addToggle(
        overlays,
        {.id = "overlay.scripts",
         .text = "Script &Queries and Drawings",
         .tip = "What scripts and captured programs ask, print, draw, push and teleport"},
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
                                  .tip = "What scripts and captured programs print, and their queries"},
                                 [&timeline = host.timeline, page] { timeline.showPage(*page); });
    menu.insertAction(open, show);
    probes.misses.add(missesOfScripts(host, focus, *page, show));
    QObject::connect(page, &LogPage::cureChosen, page, probes.applyCure);
}

} // namespace orrery
