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
    QAction* ask = host.commands.addAfter(
        "analysis.problems",
        {.id = "analysis.why",
         .text = "Wh&y Did This Move?",
         .keys = "Shift+F8",
         .icon = "why",
         .tip = "Trace the selected body's motion at the playhead back to its first cause",
         .buttonText = "Trace Selection",
         .isEnabled =
             [&] {
                 return bodyMeantBy(*workspace.playback(),
                                    workspace.occurrences().find(workspace.selection().current())) != noIndex;
             }},
        [&] {
            workspace.playhead().setPlaying(false);
            inquiry.ask(workspace.selection().current(), workspace.playhead().time());
        });
    const auto questionOf = [&](const Problem& problem) { return questionAbout(*workspace.playback(), problem); };
    problems.addRowAction({.label = "Why?",
                           .appliesTo = [=](const Problem& problem) { return questionOf(problem).has_value(); },
                           .run =
                               [&, questionOf](const Problem& problem) {
                                   if (const auto question = questionOf(problem)) {
                                       workspace.playhead().seek(question->second);
                                       inquiry.ask(question->first, question->second);
                                   }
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
