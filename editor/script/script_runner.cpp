#include "editor/script/script_runner.h"

#include "editor/files/file_grants.h"
#include "engine/core/text.h"
#include "engine/io/script_files.h"
#include "viewer/notices.h"
#include "viewer/qt_text.h"

namespace orrery {
namespace {

using namespace std::chrono_literals;

constexpr auto runningTopic = "running";
constexpr auto showEvery = 100ms;
constexpr auto slowAfter = 400ms;
/// A cancelled script that takes longer is waiting outside Lua, as in `io.read`, and is left to itself.
constexpr auto stuckAfter = 1000ms;

constexpr std::size_t mostWaitingLines = 1000;
constexpr std::size_t longestLine = 1000;

std::string shortened(std::string_view line) {
    return line.size() > longestLine ? fmt::format("{}…", line.substr(0, longestLine)) : std::string(line);
}

} // namespace

/// What one run leaves for the window to collect. Newer news replaces older, so it never grows.
struct ScriptRunner::Mailbox {
    void print(std::string_view text) {
        const std::scoped_lock lock(mutex);
        for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
            end = text.find('\n');
            lines.push_back(shortened(text.substr(0, end)));
            if (lines.size() > mostWaitingLines) {
                lines.pop_front();
                ++droppedLines;
            }
        }
    }

    std::optional<Scene> exchangeScene(std::optional<Scene> newer) {
        const std::scoped_lock lock(mutex);
        return std::exchange(scene, std::move(newer));
    }

    std::mutex mutex;
    std::deque<std::string> lines;
    std::size_t droppedLines = 0;
    std::optional<Scene> scene;
    std::atomic<bool> isClaimed = false; // By the run as it starts, or by the window as it gives up waiting for that.
};

/// Shared with each run, which may outlive the window.
struct ScriptRunner::Interpreter {
    ScriptSession::Outcome run(ScriptSession::Request request, const QString& file) try {
        if (!file.isEmpty()) {
            auto source = readScriptFile(file);
            if (!source)
                return {.failure = lua::Failure{source.error().message}};
            request.source = *std::move(source);
        }
        return session.run(request);
    } catch (const std::bad_alloc&) {
        return {.failure = lua::Failure{"there is not enough memory"}};
    }

    std::shared_ptr<Mailbox> mailbox = std::make_shared<Mailbox>();
    std::stop_token cancel;
    ScriptSession session{{.print = [this](const std::string& line) { mailbox->print(line); },
                           .publish = [this](const Scene& scene) { mailbox->exchangeScene(scene); },
                           .isCancelled = [this] { return cancel.stop_requested(); }}};
};

ScriptRunner::ScriptRunner(Document& document, Notices& notices, FileGrants& grants)
    : document_(document), notices_(notices), grants_(grants) {
    showing_.setInterval(showEvery);
    stuck_.setInterval(stuckAfter);
    stuck_.setSingleShot(true);
    patience_.setInterval(slowAfter);
    patience_.setSingleShot(true);
    connect(&showing_, &QTimer::timeout, this, &ScriptRunner::showProgress);
    connect(&stuck_, &QTimer::timeout, this, &ScriptRunner::leaveStuckScript);
    connect(&patience_, &QTimer::timeout, this, &ScriptRunner::offerToCancel);
    connect(&document.workspace(), &Workspace::sceneReplaced, this, &ScriptRunner::cancel);
}

void ScriptRunner::run(Job job) {
    jobs_.push_back(std::move(job));
    if (jobs_.size() == 1)
        startFirst();
}

void ScriptRunner::cancel() {
    if (!isRunning())
        return;
    jobs_.resize(1);
    passOnLines();
    endFirst(false);
    emit remarked("Cancelled. None of its edits were kept.");
}

void ScriptRunner::drop(const QString& label) {
    if (!isRunning())
        return;
    const auto hasLabel = [&](const Job& job) { return job.label == label; };
    jobs_.erase(std::remove_if(jobs_.begin() + 1, jobs_.end(), hasLabel), jobs_.end());
    if (hasLabel(jobs_.front()))
        endFirst(false);
}

QStringList ScriptRunner::completions(const QString& line) {
    if (!worker_.isIdle())
        return {};
    interpreter()->cancel = {}; // The last run may have been cancelled.
    QStringList names;
    for (const std::string& name : interpreter_->session.completions(line.toStdString()))
        names << toQt(name);
    return names;
}

std::shared_ptr<ScriptRunner::Interpreter> ScriptRunner::interpreter() {
    if (!interpreter_)
        interpreter_ = std::make_shared<Interpreter>();
    return interpreter_;
}

void ScriptRunner::startFirst() {
    Job& job = jobs_.front();
    document_.hold(job.label);
    const Scene start = job.request.scene.value_or(document_.scene());
    job.request.scene = start;
    job.request.sources = grants_.accessOf().allowed();
    job.request.allowed = grants_.allowedForFilesOf(start);
    std::ranges::copy_if(document_.selection(), std::back_inserter(job.request.selection),
                         [&](const Path& path) { return start.contains(path); });

    showing_.start();
    patience_.start();
    if (!worker_.isIdle())
        stuck_.start();
    launch();
}

void ScriptRunner::launch() {
    mailbox_ = std::make_shared<Mailbox>();
    const auto runInLua = [shared = interpreter(), mailbox = mailbox_, request = jobs_.front().request,
                           file = jobs_.front().file](const Progress& progress) {
        if (mailbox->isClaimed.exchange(true))
            return ScriptSession::Outcome();
        shared->mailbox = mailbox;
        shared->cancel = progress.cancel;
        return shared->run(request, file);
    };
    worker_.run(runInLua, [this](const ScriptSession::Outcome& outcome) { finishFirst(outcome); });
}

void ScriptRunner::leaveStuckScript() {
    if (mailbox_->isClaimed.exchange(true))
        return;
    worker_.abandon();
    interpreter_.reset();
    launch();
    emit remarked("The cancelled script is still waiting outside Lua, so this one starts with fresh globals.");
}

void ScriptRunner::showProgress() {
    passOnLines();
    if (const auto scene = mailbox_->exchangeScene({}); scene && jobs_.front().showsProgress)
        document_.publish(*scene);
    if (isRunning())
        showing_.start(); // A slow redraw must not use up the pause.
}

void ScriptRunner::finishFirst(const ScriptSession::Outcome& outcome) {
    const Job job = jobs_.front();
    passOnLines();
    if (outcome.failure) {
        emit failed(toQt(shortened(outcome.failure->describe())));
    } else {
        grants_.adopt(outcome.inputs);
        document_.publish(outcome.scene);
        if (outcome.selection != job.request.selection)
            document_.workspace().selection().set(outcome.selection);
    }
    endFirst(!outcome.failure);
    if (job.ended)
        job.ended(outcome.failure);
}

void ScriptRunner::passOnLines() {
    std::unique_lock lock(mailbox_->mutex);
    const auto lines = std::exchange(mailbox_->lines, {});
    const std::size_t dropped = std::exchange(mailbox_->droppedLines, 0);
    lock.unlock();
    if (dropped > 0)
        emit remarked(toQt(fmt::format("… {} came too fast to show.", formatCount(dropped, "line", "lines"))));
    if (!lines.empty())
        emit printed(toQt(fmt::to_string(fmt::join(lines, "\n"))));
}

void ScriptRunner::offerToCancel() {
    const Job& job = jobs_.front();
    const QString name = job.file.isEmpty() ? "A script" : "“" + toQt(job.request.chunk) + "”";
    notices_.post(runningTopic, {.text = name + " is running. You can look and scrub, but not edit.",
                                 .choices = {{"Cancel", [this] { cancel(); }}}});
    emit slownessChanged(true);
}

void ScriptRunner::endFirst(bool keep) {
    worker_.cancel();
    showing_.stop();
    stuck_.stop();
    patience_.stop();
    jobs_.pop_front();
    notices_.withdraw(runningTopic);
    document_.release(keep);
    emit slownessChanged(false);
    if (isRunning())
        startFirst();
}

} // namespace orrery
