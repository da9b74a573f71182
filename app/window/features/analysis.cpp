#include "app/window/status_widgets.h"
#include "app/window/window_parts.h"
#include "viewer/analysis/csv_export.h"
#include "viewer/analysis/event_page.h"
#include "viewer/analysis/plot_page.h"
#include "viewer/analysis/problem_page.h"
#include "viewer/qt_text.h"
#include "viewer/timeline/timeline_panel.h"

#include <QMainWindow>
#include <QStatusBar>

namespace orrery {
namespace {

QAction* addPage(WindowParts& parts, QMenu& menu, QWidget* page, Command command) {
    TimelinePanel& timeline = parts.timeline;
    timeline.addPage(page, command.text);
    command.text.prepend("Show ");
    return parts.editor.commands.add(menu, command, [&timeline, page] { timeline.showPage(*page); });
}

void addPlots(WindowParts& parts, QMenu& menu, QMenu& exports) {
    Editor& editor = parts.editor;
    auto& data = parts.own<PlotData>(editor.workspace());
    addPage(parts, menu, new PlotPage(editor.workspace(), parts.timeline.axis(), data, exports),
            {.text = "Plots", .keys = "F6", .icon = "plot", .tip = "The selection's motion, energy and forces"});

    auto& csv = parts.own<CsvExport>(editor.workspace(), parts.jobs, parts.window);
    QAction* exportPlot = editor.commands.add(exports,
                                              {.text = "Export &Plot as CSV…",
                                               .tip = "The plotted quantity at every step",
                                               .isEnabled = [&] { return !csv.isBusy() && !data.lines().empty(); }},
                                              [&] { csv.exportPlot(data.quantity().quantity, data.candidates()); });
    QObject::connect(&data, &PlotData::changed, exportPlot,
                     [&, exportPlot] { exportPlot->setEnabled(!csv.isBusy() && !data.lines().empty()); });
    editor.commands.add(exports,
                        {.text = "Export &All Bodies as CSV…",
                         .tip = "The state of every body at every frame",
                         .isEnabled = [&] { return !csv.isBusy(); }},
                        [&] { csv.exportBodies(); });
}

QAction* addImpactCommand(Editor& editor, QMenu& menu, Command command, bool forwards) {
    command.tip = "Where a contact of the selection begins, or of any body if nothing is selected";
    return editor.commands.add(menu, command, [&editor, forwards] {
        if (seekImpact(editor.workspace(), forwards))
            return editor.notices.withdraw("impact");
        const QString text =
            QString("%1 no %2 impact%3.")
                .arg(editor.selection().empty() ? "There is" : "The selection has", forwards ? "later" : "earlier",
                     editor.workspace().isSimulating() ? " in what is simulated so far" : "");
        editor.notices.post("impact", {.text = text, .fades = true});
    });
}

/// A world that stops and a warning that no node carries are told at once, and once only.
void announceProblems(Editor& editor, ProblemModel& model, QAction* showList) {
    const auto announce = [&editor, &model, showList, told = std::optional<Problem>()]() mutable {
        const std::vector<Problem>& listed = model.problems().listed;
        const auto urgent = std::ranges::find_if(
            listed, [](const Problem& problem) { return problem.stopsItsWorld() || problem.node.path.empty(); });
        if (urgent == listed.end()) {
            told.reset();
            editor.notices.withdraw("problem");
        } else if (std::exchange(told, *urgent) != *urgent) {
            const auto show = [&editor, showList, problem = *urgent] {
                showList->trigger();
                goToProblem(editor.workspace(), problem);
            };
            editor.notices.post("problem", {urgent->stopsItsWorld() ? Notice::Kind::Error : Notice::Kind::Warning,
                                            toSentence(urgent->cause),
                                            {{"Show", show}}});
        }
    };
    QObject::connect(&model, &ProblemModel::modelReset, &editor.notices, announce);
}

void addProblems(WindowParts& parts, QMenu& menu) {
    Workspace& workspace = parts.editor.workspace();
    auto& model = parts.own<ProblemModel>(workspace);
    QAction* show = addPage(
        parts, menu, new ProblemPage(workspace, model),
        {.text = "Problems", .keys = "F8", .icon = "warning", .tip = "What is likely to be a mistake, and why"});
    parts.window.statusBar()->insertPermanentWidget(1, problemsButton(model, *show));
    announceProblems(parts.editor, model, show);
}

} // namespace

void addAnalysis(WindowParts& parts) {
    Editor& editor = parts.editor;
    parts.physicsMenu.addSeparator();
    QMenu& menu = *parts.physicsMenu.addMenu("&Analysis");
    auto* exports = new QMenu(&menu);
    QAction* previous = addImpactCommand(
        editor, menu, {.text = "Previous Impact", .keys = "Shift+N", .icon = "previous_impact"}, false);
    QAction* next = addImpactCommand(editor, menu, {.text = "&Next Impact", .keys = "N", .icon = "next_impact"}, true);
    menu.addSeparator();
    addPlots(parts, menu, *exports);
    addPage(parts, menu, new EventPage(editor.workspace(), {previous, next}),
            {.text = "Events", .keys = "F7", .icon = "event_contact_begin", .tip = "Contacts, triggers and breaks"});
    addProblems(parts, menu);
    menu.addSeparator();
    menu.addActions(exports->actions());
}

} // namespace orrery
