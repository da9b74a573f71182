#include "editor/diagnosis/feature.h"

#include "editor/diagnosis/edit_search.h"
#include "editor/diagnosis/shrink_jobs.h"
#include "editor/diagnosis/verify_job.h"
#include "editor/files/document_files.h"
#include "viewer/analysis/problem_page.h"
#include "viewer/background_jobs.h"

namespace orrery {
namespace {

/// A row that only counts further problems stands for none.
bool canBeShrunk(const Problem& problem, const ProblemModel& model) {
    return std::ranges::count(model.problems().listed, problem) > 0;
}

void addShrinking(FeatureHost& host, QMenu& menu, ShrinkJobs& jobs, ProblemPage& page) {
    const auto isIdle = [&host] { return !host.jobs.isRunning(ShrinkJobs::topic); };
    host.commands.add(menu,
                      {.id = "diagnosis.shrink_test",
                       .text = "Shrink a Failing &Test…",
                       .tip = "Find the smallest scene on which a Lua assertion still fails",
                       .isEnabled = isIdle},
                      [&jobs] { jobs.shrinkTest(); });

    const auto& model = static_cast<const ProblemModel&>(*page.model());
    const auto chosen = [&page, &model] { return model.problemAt(std::max(page.currentIndex().row(), 0)); };
    host.commands.add(
        menu,
        {.id = "diagnosis.shrink_problem",
         .text = "Shrink the &Problem…",
         .tip = "Find the smallest scene that still has the chosen problem, or else the first",
         .isEnabled = [&model, isIdle,
                       chosen] { return isIdle() && model.rowCount() > 0 && canBeShrunk(chosen(), model); }},
        [&jobs, chosen] { jobs.shrinkProblem(chosen()); });
    QObject::connect(&model, &ProblemModel::modelReset, &host.commands, &Commands::refresh);
    QObject::connect(page.selectionModel(), &QItemSelectionModel::currentChanged, &host.commands, &Commands::refresh);
    page.addRowAction(
        {.label = "Shrink…",
         .appliesTo = [&model, isIdle](const Problem& problem) { return isIdle() && canBeShrunk(problem, model); },
         .run = [&jobs](const Problem& problem) { jobs.shrinkProblem(problem); }});
    QObject::connect(&host.jobs, &BackgroundJobs::changed, page.viewport(), qOverload<>(&QWidget::update));
}

} // namespace

void addDiagnosis(FeatureHost& host, Editor& editor, DocumentFiles& files, ProblemPage& problems, OpenElsewhere open) {
    QMenu& menu = *host.menus.physics.addMenu("D&iagnose");
    auto& tests = host.own<TestChoice>(editor, files);
    addShrinking(host, menu, host.own<ShrinkJobs>(host, editor, files, tests, std::move(open)), problems);
    host.commands.add(
        menu,
        {.id = "diagnosis.find_edit",
         .text = "Find the &Edit…",
         .icon = "search",
         .tip = "Search the undo history for the edit that made a Lua assertion fail",
         .isEnabled = [&] { return editor.document.history().canUndo() && !host.jobs.isRunning(editSearchTopic); }},
        [&] { findTheEdit(host, editor.document, tests); });
    host.commands.add(menu,
                      {.id = "diagnosis.verify",
                       .text = "&Verify",
                       .icon = "check",
                       .tip = "Run every world twice and once resumed, and compare the bits",
                       .isEnabled = [&] { return !host.jobs.isRunning(verifyTopic); }},
                      [&] { verifyScene(host); });
    // What these two say is about the scene that was open. A small scene is worth finishing.
    QObject::connect(&files, &DocumentFiles::aboutToReplace, &tests, [&host] {
        for (const char* topic : {editSearchTopic, verifyTopic}) {
            host.jobs.cancel(topic);
            host.notices.withdraw(topic);
        }
    });
}

} // namespace orrery
