#include "editor/diagnosis/shrink_jobs.h"

#include "editor/files/document_files.h"
#include "engine/io/files/input_file.h"
#include "engine/io/scene_files.h"
#include "engine/shrink/case_files.h"
#include "engine/shrink/checks.h"
#include "engine/shrink/scene_size.h"
#include "engine/shrink/shrink.h"
#include "viewer/export_prompt.h"
#include "viewer/qt_text.h"

#include <QFileInfo>
#include <QMainWindow>

namespace orrery {
namespace {

struct ShrinkReport {
    QString text;
    Bookmark bookmark;
};

ShrinkReport reportOn(const Scene& whole, const shrinking::Shrunk& shrunk, const shrinking::CaseFiles& files) {
    const auto nameOf = [](const QString& path) { return "“" + QFileInfo(path).fileName() + "”"; };
    ShrinkReport report{QString("%1 from %2 to %3, in %4")
                            .arg(shrunk.isFinished ? "Shrunk" : "Cancelled, and shrunk so far",
                                 toQt(shrinking::SceneSize::of(whole).text()),
                                 toQt(shrinking::SceneSize::of(shrunk.scene).text()), nameOf(files.scenePath())),
                        {shrunk.time}};
    if (!files.testPath().isEmpty())
        report.text += " with the test " + nameOf(files.testPath());
    report.text += ".\nIt still fails: " + brief(shrunk.message);
    for (const Path& subject : shrunk.subjects)
        if (!shrunk.scene.node(subject.back()).isEver(BodyType::Static) || report.bookmark.selected.empty())
            report.bookmark.selected.push_back(formatPath(shrunk.scene, subject));
    return report;
}

} // namespace

ShrinkJobs::ShrinkJobs(FeatureHost& host, Editor& editor, DocumentFiles& files, TestChoice& tests, OpenElsewhere open)
    : host_(host), editor_(editor), files_(files), tests_(tests), open_(std::move(open)) {}

void ShrinkJobs::shrinkTest() {
    if (refusesCaptures())
        return;
    tests_.ask({"Shrink",
                "Bodies, joints, scripts, keys and time are taken out of a copy of the scene, for as long as "
                "this test fails in the same way.",
                "&Shrink…"},
               [this](const ChosenTest& test) {
                   const TestWriter typed = [source = test.source.toStdString()](const Scene&) { return source; };
                   askWhere(tests_.checkOf(test), test.file.isEmpty() ? typed : nullptr);
               });
}

void ShrinkJobs::shrinkProblem(const Problem& problem) {
    if (!refusesCaptures())
        askWhere(shrinking::checkOfProblem(problem), std::bind_front(shrinking::scriptOfProblem, problem));
}

bool ShrinkJobs::refusesCaptures() {
    const Status runnable = shrinking::checkRunnable(editor_.scene(), "shrunk");
    if (!runnable)
        host_.notices.post(topic, {Notice::Kind::Warning, toSentence(runnable.error().message)});
    return !runnable;
}

void ShrinkJobs::askWhere(const shrinking::Check& check, const TestWriter& writeTest) {
    const QString name =
        isSceneFile(files_.displayName()) ? QFileInfo(files_.displayName()).completeBaseName() : files_.displayName();
    askWhereToExport(
        host_.window,
        {"Save the Small Scene", name + "-small", {{"Orrery scenes", sceneSuffix}}, files_.startingFolder()},
        [this, check, writeTest, scene = editor_.scene()](const QString& path, std::size_t /*kind*/) {
            start(path, scene, check, writeTest);
        });
}

void ShrinkJobs::start(const QString& path, const Scene& scene, const shrinking::Check& check,
                       const TestWriter& writeTest) {
    const auto report = std::make_shared<ShrinkReport>();
    const auto work = [path, scene, check, writeTest, report,
                       open = files_.path()](const Progress& progress) -> Status {
        const InputFile input(open);
        const auto files = shrinking::CaseFiles::at(path, writeTest != nullptr);
        ORRERY_TRY(files);
        const auto shrunk = shrinking::shrink(scene, check, {}, progress);
        ORRERY_TRY(shrunk);
        *report = reportOn(scene, *shrunk, *files);
        return files->write(shrunk->scene, writeTest ? writeTest(shrunk->scene) : "");
    };
    const auto offer = [this, path, report](const Status& status) {
        if (status)
            host_.notices.post(topic, {.text = report->text,
                                       .choices = {{"Open", [this, path, report] { open_(path, report->bookmark); }}}});
    };
    host_.jobs.start({.topic = topic, .title = "Shrinking", .work = work, .then = offer});
}

} // namespace orrery
