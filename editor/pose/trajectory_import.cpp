#include "editor/pose/trajectory_import.h"

#include "editor/files/document_files.h"
#include "engine/core/text.h"
#include "engine/trajectory/trajectory_files.h"
#include "viewer/background_jobs.h"
#include "viewer/qt_text.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace orrery {
namespace {

constexpr auto trajectoryTopic = "trajectory";

} // namespace

TrajectoryImport::TrajectoryImport(Editor& editor, MechanismChoice& choice, DocumentFiles& files, BackgroundJobs& jobs,
                                   QWidget& window)
    : editor_(editor), choice_(choice), files_(files), jobs_(jobs), window_(window) {
    connect(&files, &DocumentFiles::trajectoryChosen, this, &TrajectoryImport::import);
    connect(&files, &DocumentFiles::changed, this, &TrajectoryImport::startNext, Qt::QueuedConnection);
    connect(&jobs, &BackgroundJobs::changed, this, &TrajectoryImport::startNext, Qt::QueuedConnection);
    // Its joints are known by their IDs, which mean others in another scene.
    connect(&editor.workspace(), &Workspace::sceneReplaced, this, [this] {
        ++scenesReplaced_;
        if (question_)
            question_->reject();
    });
}

void TrajectoryImport::chooseFile() {
    auto* dialog = new QFileDialog(&window_, "Import Trajectory", files_.startingFolder(),
                                   "Trajectories (*.csv *.CSV *.tsv *.TSV *.txt *.TXT);;All files (*)");
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) { import(path); });
    dialog->open();
}

void TrajectoryImport::import(const QString& path, std::optional<AngleUnit> angles) {
    waiting_.push_back({path, angles});
    startNext();
}

void TrajectoryImport::startNext() {
    if (waiting_.empty() || files_.isBusy() || jobs_.isRunning(trajectoryTopic) || question_)
        return;
    const Request request = waiting_.front();
    waiting_.pop_front();
    read(request);
}

void TrajectoryImport::read(const Request& request) {
    const Mechanism* current = choice_.current();
    const auto result = std::make_shared<Trajectory>();
    const auto work = [result, path = request.path, timeline = editor_.workspace().playback()->timeline,
                       base = current ? current->links.front().body : noIndex](const Progress& progress) {
        const std::vector<Mechanism> mechanisms = mechanismsOf(timeline);
        return readTrajectory(path, mechanisms, mechanismAround(mechanisms, base), progress)
            .map([&](Trajectory trajectory) { *result = std::move(trajectory); });
    };
    const auto then = [this, request, result, scenes = scenesReplaced_](const Status& status) {
        if (!status || scenes != scenesReplaced_)
            return waiting_.clear();
        const UnitGuess guess = request.angles ? UnitGuess{*request.angles} : guessAngleUnit(*result);
        if (guess.certainty == UnitGuess::Certainty::Sure)
            apply(request.path, result, guess.unit);
        else
            askForUnit(request.path, result, guess);
    };
    jobs_.start({trajectoryTopic, "Reading " + QFileInfo(request.path).fileName(), {}, work, then});
}

void TrajectoryImport::askForUnit(const QString& path, const Read& trajectory, const UnitGuess& guess) {
    const bool suggestsRadians = guess.unit == AngleUnit::Radians;
    auto* box = new QMessageBox(
        QMessageBox::NoIcon, "Degrees or Radians",
        QString("Is “%1” in degrees or radians?\n\n%2 They look like %3.")
            .arg(QFileInfo(path).fileName(), toSentence(guess.describe()), suggestsRadians ? "radians" : "degrees"),
        QMessageBox::Cancel, &window_);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* degrees = box->addButton("&Degrees", QMessageBox::AcceptRole);
    QPushButton* radians = box->addButton("&Radians", QMessageBox::AcceptRole);
    box->setDefaultButton(suggestsRadians ? radians : degrees);
    connect(box, &QDialog::finished, this, [=, this] {
        question_ = nullptr;
        if (box->clickedButton() == degrees || box->clickedButton() == radians)
            apply(path, trajectory, box->clickedButton() == radians ? AngleUnit::Radians : AngleUnit::Degrees);
        else
            waiting_.clear();
    });
    question_ = box;
    box->open();
}

void TrajectoryImport::apply(const QString& path, const Read& trajectory, AngleUnit unit) {
    const QString name = QFileInfo(path).fileName();
    const auto timeline = editor_.workspace().playback()->timeline;
    const auto result = std::make_shared<std::pair<Scene, Warnings>>();
    const auto work = [path, trajectory, unit, timeline, result](const Progress& /*progress*/) {
        return applyTrajectory(mechanismsOf(timeline), *trajectory, unit, result->second)
            .map([&](const Scene& scene) { result->first = scene; })
            .map_error(std::bind_front(refusalOfTrajectory, path));
    };
    const auto then = [=, this, scenes = scenesReplaced_](const Status& status) {
        if (!status || scenes != scenesReplaced_)
            return;
        if (timeline != editor_.workspace().playback()->timeline)
            apply(path, trajectory, unit); // Onto the edits made meanwhile.
        else if (editor_.document.apply("Import " + name, result->first))
            report(name, *trajectory, result->second);
    };
    jobs_.start({trajectoryTopic, "Importing " + name, {}, work, then});
}

void TrajectoryImport::report(const QString& name, const Trajectory& trajectory, const Warnings& warnings) {
    double end = 0;
    for (const Trajectory::Course& course : trajectory.courses)
        end = std::max(end, course.samples.back().time);
    QStringList lines{
        QString("“%1” moves %2 for %3 s.")
            .arg(name, toQt(formatCount(trajectory.courses.size(), "joint", "joints")), toQt(formatNumber(end, 2)))};
    for (const std::string& warning : warnings)
        lines << toSentence(warning);
    editor_.notices.post(trajectoryTopic, {.kind = warnings.empty() ? Notice::Kind::Information : Notice::Kind::Warning,
                                           .text = lines.join('\n'),
                                           .fades = warnings.empty()});
}

} // namespace orrery
