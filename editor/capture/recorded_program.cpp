#include "editor/capture/recorded_program.h"

#include "engine/capture/following.h"
#include "viewer/qt_text.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QRegularExpression>

#include <fcntl.h>
#include <pty.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace orrery {
namespace {

constexpr std::chrono::milliseconds readEvery{50};
constexpr std::chrono::milliseconds timeToEnd{3000};
constexpr int timeToEndAtClosing = 500;
constexpr qsizetype keptOutput = 8000;

bool hasBegun(const QString& file, const FileStamp& replaced) {
    return FileStamp::of(file) != replaced && footageOnceBegun({file}).value_or(nullptr) != nullptr;
}

/// What `orrery record` itself has said, among the program's lines.
QString remarksIn(const QString& output) {
    static const QRegularExpression remark("orrery: (?:warning: |error: )?(.*)");
    QStringList sentences;
    for (const QRegularExpressionMatch& match : remark.globalMatch(output))
        sentences << toSentence(match.captured(1).toStdString());
    return sentences.join('\n');
}

QString endingOf(int status) {
    if (status > 128 && status < 128 + NSIG)
        return QString("was ended by signal %1 (%2)").arg(status - 128).arg(strsignal(status - 128));
    return status == 0 ? "has ended" : QString("has ended with status %1").arg(status);
}

} // namespace

RecordedProgram::RecordedProgram() {
    reading_.setInterval(readEvery);
    patience_.setInterval(timeToEnd);
    patience_.setSingleShot(true);
    connect(&reading_, &QTimer::timeout, this, &RecordedProgram::passOnOutput);
    connect(&reading_, &QTimer::timeout, this, &RecordedProgram::lookForCapture);
    connect(&patience_, &QTimer::timeout, this, [this] { signalGroup(SIGKILL); });
    connect(&process_, &QProcess::finished, this, [this](int status) {
        finish(QString("“%1” %2.")
                   .arg(QFileInfo(request_->program).fileName(), wasStopped_ ? "was stopped" : endingOf(status)));
    });
    connect(&process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            finish("The recorder cannot be started: " + process_.errorString() + '.');
    });
    process_.setProgram(QCoreApplication::applicationDirPath() + "/orrery");
    process_.setStandardInputFile(QProcess::nullDevice());
    process_.setChildProcessModifier([this] {
        setsid();                         // So that a signal can reach all that the program starts.
        prctl(PR_SET_PDEATHSIG, SIGTERM); // Or it would record for ever if Orrery were killed.
        dup2(programsEnd_.number(), STDOUT_FILENO);
        dup2(programsEnd_.number(), STDERR_FILENO);
    });
}

RecordedProgram::~RecordedProgram() {
    process_.disconnect(this);
    signalGroup(SIGTERM);
    if (isRunning() && !process_.waitForFinished(timeToEndAtClosing)) {
        signalGroup(SIGKILL);
        process_.waitForFinished(timeToEndAtClosing);
    }
}

void RecordedProgram::start(const RecordRequest& request) {
    worker_.cancel();
    request_ = request;
    replaced_ = FileStamp::of(request.output);
    hasCapture_ = wasStopped_ = false;
    lastOutput_.clear();
    decoder_.resetState();
    emit started();
    if (const Status opened = openTerminal(); !opened)
        return finish(toSentence(opened.error().message));
    process_.setWorkingDirectory(request.folder);
    process_.setArguments(QStringList{"record", "-o", request.output, "--", request.program} + request.arguments);
    reading_.start();
    process_.start();
}

void RecordedProgram::stop() {
    if (!isRunning() || std::exchange(wasStopped_, true))
        return;
    signalGroup(SIGTERM);
    patience_.start();
}

/// Into a pipe, a program would print in large blocks, and the last of those not at all if it crashed.
Status RecordedProgram::openTerminal() {
    int own = -1;
    int programs = -1;
    termios raw{};
    cfmakeraw(&raw);
    if (openpty(&own, &programs, nullptr, &raw, nullptr) != 0)
        return fail("there is no terminal for the program: {}", std::strerror(errno));
    terminal_.reset(own);
    programsEnd_.reset(programs);
    fcntl(own, F_SETFL, O_NONBLOCK);
    for (const int end : {own, programs})
        fcntl(end, F_SETFD, FD_CLOEXEC);
    arrivals_ = std::make_unique<QSocketNotifier>(own, QSocketNotifier::Read);
    connect(arrivals_.get(), &QSocketNotifier::activated, this, &RecordedProgram::readOutput);
    return {};
}

/// At once, so that the program need not wait for the window.
void RecordedProgram::readOutput() {
    constexpr int mostPieces = 64;
    std::array<char, 4096> piece{};
    ssize_t size = 0;
    for (int count = 0; count < mostPieces && (size = read(terminal_.number(), piece.data(), piece.size())) > 0;
         ++count)
        unshown_ += decoder_(QByteArrayView(piece.data(), size));
    if (unshown_.size() > 8 * keptOutput)
        unshown_ = "…\n" + unshown_.right(4 * keptOutput);
}

void RecordedProgram::passOnOutput() {
    static const QRegularExpression controls(R"(\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f])");
    const QString text = std::exchange(unshown_, {}).remove(controls);
    lastOutput_ = (lastOutput_ + text).right(keptOutput);
    if (!text.isEmpty())
        emit printed(text);
}

void RecordedProgram::lookForCapture() {
    if (hasCapture_ || worker_.isBusy())
        return;
    worker_.run([file = request_->output, replaced = replaced_] { return hasBegun(file, replaced); },
                [this](bool isThere) { noteCapture(isThere); });
}

void RecordedProgram::noteCapture(bool isThere) {
    if (isThere && !std::exchange(hasCapture_, true))
        emit captureBegan();
}

void RecordedProgram::signalGroup(int number) const {
    if (const auto leader = static_cast<pid_t>(process_.processId()); leader > 0)
        kill(-leader, number);
}

void RecordedProgram::finish(const QString& outcome) {
    reading_.stop();
    patience_.stop();
    readOutput();
    passOnOutput();
    arrivals_.reset();
    terminal_.reset(-1);
    programsEnd_.reset(-1);
    worker_.replace([file = request_->output, replaced = replaced_] { return hasBegun(file, replaced); },
                    [this, outcome](bool isThere) {
                        noteCapture(isThere);
                        const QString remarks = remarksIn(lastOutput_);
                        const QString reason = remarks.isEmpty() ? "No step of physics was seen." : remarks;
                        emit ended(outcome, hasCapture_ ? QString() : reason);
                    });
}

} // namespace orrery
