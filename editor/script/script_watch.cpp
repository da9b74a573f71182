#include "editor/script/script_watch.h"

#include "viewer/notices.h"
#include "viewer/qt_text.h"

#include <QFileInfo>

namespace orrery {
namespace {

constexpr auto fileTopic = "script";
constexpr qsizetype longestNotice = 400;

QString labelFor(const QString& path) {
    return "Run " + QFileInfo(path).fileName();
}

} // namespace

bool isScriptFile(const QString& path) {
    return QFileInfo(path).suffix().compare("lua", Qt::CaseInsensitive) == 0;
}

ScriptWatch::ScriptWatch(Document& document, ScriptRunner& runner, Notices& notices)
    : document_(document), runner_(runner), notices_(notices) {
    connect(&watcher_, &DiskWatcher::changed, this, &ScriptWatch::runAgain);
    connect(&watcher_, &DiskWatcher::removed, this, [this] {
        notices_.post(fileTopic, {Notice::Kind::Warning, QString("“%1” has been deleted or moved. It runs again if it "
                                                                 "comes back.")
                                                             .arg(QFileInfo(path_).fileName())});
    });
    connect(&document.workspace(), &Workspace::sceneReplaced, this, &ScriptWatch::stop);
}

void ScriptWatch::runOnce(const QString& path) {
    runner_.run(jobFor(path));
}

void ScriptWatch::start(const QString& path) {
    runner_.cancel();
    document_.endGesture();
    path_ = QFileInfo(path).absoluteFilePath();
    start_ = document_.scene();
    hasSucceeded_ = false;
    watcher_.watch(path_, FileStamp::of(path_));
    runAgain();
    emit changed();
}

void ScriptWatch::stop() {
    if (path_.isEmpty())
        return;
    runner_.drop(labelFor(std::exchange(path_, {})));
    start_ = {};
    watcher_.watch({}, {});
    notices_.withdraw(fileTopic);
    emit changed();
}

void ScriptWatch::offer(const QString& path) {
    notices_.post(
        fileTopic,
        {.text = QString("“%1” is a script. If you run it, it can use your files.").arg(QFileInfo(path).fileName()),
         .choices = {{"Run", [this, path] { runOnce(path); }}, {"Watch", [this, path] { start(path); }}}});
}

ScriptRunner::Job ScriptWatch::jobFor(const QString& path) {
    const QFileInfo file(path);
    return {.label = labelFor(path),
            .request = {.chunk = file.fileName().toStdString(), .folder = file.absolutePath().toStdString()},
            .file = path,
            .ended = [this](const std::optional<lua::Failure>& failure) { report(failure); }};
}

void ScriptWatch::runAgain() {
    ScriptRunner::Job job = jobFor(path_);
    job.request.scene = start_;
    // A scene that is half built again would lose the selection, and might pull the playhead back.
    job.showsProgress = !hasSucceeded_;
    job.ended = [this](const std::optional<lua::Failure>& failure) {
        report(failure);
        if (!failure && !std::exchange(hasSucceeded_, true) && start_.roots().empty())
            emit built();
    };
    runner_.drop(job.label);
    runner_.run(std::move(job));
}

void ScriptWatch::report(const std::optional<lua::Failure>& failure) {
    if (failure)
        notices_.post(fileTopic, {Notice::Kind::Error, toSentence(failure->describe()).left(longestNotice)});
    else
        notices_.withdraw(fileTopic);
}

} // namespace orrery
