#include "viewer/why/feature.h"

#include "viewer/analysis/problem_page.h"
#include "viewer/timeline/timeline_panel.h"
#include "viewer/viewport/go_to.h"
#include "viewer/why/chain_layer.h"
#include "viewer/why/chain_strip.h"
#include "viewer/why/why_panel.h"

#include <QDockWidget>
#include <QMenu>

namespace orrery {
namespace {

bool isAboutABody(const Workspace& workspace, const Path& node) {
    return bodyMeantBy(*workspace.playback(), workspace.occurrences().find(node)) != noIndex;
}

void goToLink(Viewport& viewport, const Explanation& explanation, const Explanation::Link& link) {
    Workspace& workspace = viewport.workspace();
    const Occurrences& occurrences = workspace.occurrences();
    workspace.selection().set({link.from.path.empty() ? link.to.path : link.from.path});
    goTo(viewport, {.time = link.time,
                    .occurrences = {occurrences.find(link.from.path), occurrences.find(link.to.path)},
                    .world = workspace.playback()->findWorld(explanation.world),
                    .points = {link.point}});
}

void frameChain(Viewport& viewport, const Explanation& explanation) {
    Workspace& workspace = viewport.workspace();
    Spot spot{.occurrences = {workspace.occurrences().find(explanation.body.path)},
              .world = workspace.playback()->findWorld(explanation.world)};
    for (const Explanation::Link& link : explanation.links)
        spot.points.push_back(link.point);
    if (!spot.points.empty())
        goTo(viewport, spot);
}

} // namespace

void addWhy(FeatureHost& host, ProblemPage& problems) {
    Workspace& workspace = host.workspace;
    Viewport& viewport = host.viewport;
    auto& inquiry = host.own<Inquiry>(workspace, host.notices);
    QAction* ask =
        host.commands.addAfter("analysis.problems",
                               {.id = "analysis.why",
                                .text = "&Why Did This Move?",
                                .keys = "Shift+F8",
                                .icon = "why",
                                .tip = "Trace the selected body's motion at the playhead back to its first cause",
                                .buttonText = "Ask of the Selection",
                                .isEnabled = [&] { return isAboutABody(workspace, workspace.selection().current()); }},
                               [&] {
                                   workspace.playhead().setPlaying(false);
                                   inquiry.ask(workspace.selection().current(), workspace.playhead().time());
                               });
    problems.addRowAction(
        {.label = "Why?",
         .appliesTo =
             [&](const Problem& problem) {
                 return problem.time && problem.kind != ProblemKind::ScriptError &&
                        isAboutABody(workspace, problem.node.path);
             },
         .run =
             [&](const Problem& problem) {
                 // What starts inside another, or is about to blow up, shows it a step later.
                 const Playback& playback = *workspace.playback();
                 const WorldDef& def =
                     *playback.worlds[playback.worldOf(workspace.occurrences().find(problem.node.path))].def;
                 const double time = problem.worstTime.value_or(def.timeOf(def.firstStepFrom(*problem.time) + 1));
                 workspace.playhead().seek(time);
                 inquiry.ask(problem.node.path, time);
             }});

    QDockWidget& dock = host.addBesideInspector("panel.why", "Why", new WhyPanel(inquiry, *ask));
    viewport.addLayer(host.own<ChainLayer>(inquiry));
    host.timeline.addStrip(new ChainStrip(inquiry, host.timeline.axis()));
    QObject::connect(&inquiry, &Inquiry::changed, &dock, [&] {
        if (inquiry.phase() == Inquiry::Phase::Tracing)
            bringForward(dock);
    });
    QObject::connect(&inquiry, &Inquiry::traced, &viewport, [&] { frameChain(viewport, *inquiry.explanation()); });
    QObject::connect(&inquiry, &Inquiry::linkChosen, &viewport, [&](int link) {
        const Explanation& explanation = *inquiry.explanation();
        goToLink(viewport, explanation, explanation.links[static_cast<std::size_t>(link)]);
    });
}

} // namespace orrery
