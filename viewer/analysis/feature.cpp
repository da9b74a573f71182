#include "viewer/analysis/feature.h"

#include "engine/core/text.h"
#include "viewer/analysis/csv_export.h"
#include "viewer/analysis/event_page.h"
#include "viewer/analysis/plot_page.h"
#include "viewer/analysis/problem_page.h"
#include "viewer/qt_text.h"
#include "viewer/timeline/timeline_panel.h"
#include "viewer/widgets.h"

#include <QMainWindow>
#include <QStatusBar>

namespace orrery {
namespace {

QAction* addPage(FeatureHost& host, QMenu& menu, QWidget* page, Command command) {
    TimelinePanel& timeline = host.timeline;
    timeline.addPage(page, command.text);
    command.text.prepend("Show ");
    return host.commands.add(menu, command, [&timeline, page] { timeline.showPage(*page); });
}

void addPlots(FeatureHost& host, QMenu& menu, QMenu& exports) {
    auto& data = host.own<PlotData>(host.workspace);
    addPage(host, menu, new PlotPage(host.workspace, host.timeline.axis(), data, exports),
            {.id = "analysis.plots",
             .text = "Plots",
             .keys = "F6",
             .icon = "plot",
             .tip = "The selection's motion, energy and forces"});

    auto& csv = host.own<CsvExport>(host.workspace, host.jobs, host.window);
    QAction* exportPlot = host.commands.add(exports,
                                            {.id = "analysis.export_plot",
                                             .text = "Export &Plot as CSV…",
                                             .tip = "The plotted quantity at every step",
                                             .isEnabled = [&] { return !csv.isBusy() && !data.lines().empty(); }},
                                            [&] { csv.exportPlot(data.quantity().quantity, data.candidates()); });
    QObject::connect(&data, &PlotData::changed, exportPlot,
                     [&, exportPlot] { exportPlot->setEnabled(!csv.isBusy() && !data.lines().empty()); });
    host.commands.add(exports,
                      {.id = "analysis.export_bodies",
                       .text = "Export &All Bodies as CSV…",
                       .tip = "The state of every body at every frame",
                       .isEnabled = [&] { return !csv.isBusy(); }},
                      [&] { csv.exportBodies(); });
    host.commands.add(exports,
                      {.id = "analysis.export_joints",
                       .text = "Export All &Joints as CSV…",
                       .tip = "The motion and the load of every joint at every frame",
                       .isEnabled = [&] { return !csv.isBusy(); }},
                      [&] { csv.exportJoints(); });
}

QAction* addImpactCommand(FeatureHost& host, QMenu& menu, Command command, bool forwards) {
    command.tip = "Where a contact of the selection begins, or of any body if nothing is selected";
    return host.commands.add(menu, command, [&host, forwards] {
        if (seekImpact(host.workspace, forwards))
            return host.notices.withdraw("impact");
        const QString text = QString("%1 no %2 impact%3.")
                                 .arg(host.workspace.selection().paths().empty() ? "There is" : "The selection has",
                                      forwards ? "later" : "earlier",
                                      host.workspace.isSimulating() ? " in what is simulated so far" : "");
        host.notices.post("impact", {.text = text, .fades = true});
    });
}

/// A world that stops and a warning that no node carries are told at once, and once only.
void announceProblems(FeatureHost& host, ProblemModel& model, QAction* showList) {
    const auto announce = [&host, &model, showList, told = std::optional<Problem>()]() mutable {
        const std::vector<Problem>& listed = model.problems().listed;
        const auto urgent = std::ranges::find_if(
            listed, [](const Problem& problem) { return problem.stopsItsWorld() || problem.node.path.empty(); });
        if (urgent == listed.end()) {
            told.reset();
            host.notices.withdraw("problem");
        } else if (std::exchange(told, *urgent) != *urgent) {
            const auto show = [&host, showList, problem = *urgent] {
                showList->trigger();
                goToProblem(host.workspace, problem);
            };
            host.notices.post("problem", {urgent->stopsItsWorld() ? Notice::Kind::Error : Notice::Kind::Warning,
                                          toSentence(urgent->cause),
                                          {{"Show", show}}});
        }
    };
    QObject::connect(&model, &ProblemModel::modelReset, &host.notices, announce);
}

/// Counts the problems while there are any.
QWidget* problemsButton(const ProblemModel& model, QAction& showList) {
    QToolButton* button = linkButton({}, showList.toolTip());
    button->setObjectName("problemCount");
    button->hide();
    QObject::connect(&showList, &QAction::changed, button,
                     [button, &showList] { button->setToolTip(showList.toolTip()); });
    QObject::connect(button, &QToolButton::clicked, &showList, &QAction::trigger);
    QObject::connect(&model, &ProblemModel::modelReset, button, [button, &model] {
        const ProblemList& problems = model.problems();
        button->setText(toQt(formatCount(problems.total(), "problem", "problems")));
        setTone(*button, std::ranges::any_of(problems.listed, &Problem::stopsItsWorld) ? "error" : "warning");
        button->setVisible(problems.total() > 0);
    });
    return button;
}

ProblemPage& addProblems(FeatureHost& host, QMenu& menu) {
    Workspace& workspace = host.workspace;
    auto& model = host.own<ProblemModel>(workspace);
    auto* page = new ProblemPage(workspace, model);
    QAction* show = addPage(host, menu, page,
                            {.id = "analysis.problems",
                             .text = "Problems",
                             .keys = "F8",
                             .icon = "warning",
                             .tip = "What is likely to be a mistake, and why"});
    host.window.statusBar()->insertPermanentWidget(1, problemsButton(model, *show));
    announceProblems(host, model, show);
    return *page;
}

} // namespace

ProblemPage& addAnalysis(FeatureHost& host) {
    host.menus.physics.addSeparator();
    QMenu& menu = *host.menus.physics.addMenu("&Analysis");
    auto* exports = new QMenu(&menu);
    QAction* previous = addImpactCommand(
        host, menu,
        {.id = "analysis.previous_impact", .text = "Previous Impact", .keys = "Shift+N", .icon = "previous_impact"},
        false);
    QAction* next = addImpactCommand(
        host, menu, {.id = "analysis.next_impact", .text = "&Next Impact", .keys = "N", .icon = "next_impact"}, true);
    menu.addSeparator();
    addPlots(host, menu, *exports);
    addPage(host, menu, new EventPage(host.workspace, {previous, next}),
            {.id = "analysis.events",
             .text = "Events",
             .keys = "F7",
             .icon = "event_contact_begin",
             .tip = "Contacts, triggers and breaks"});
    ProblemPage& problems = addProblems(host, menu);
    menu.addSeparator();
    menu.addActions(exports->actions());
    return problems;
}

} // namespace orrery
