#include "viewer/film/ffmpeg.h"

#include "engine/core/progress.h"

#include <QDeadlineTimer>
#include <QStandardPaths>

namespace orrery {
namespace {

constexpr int pollMilliseconds = 50;
constexpr std::chrono::seconds longestOverAFrame{120};
constexpr qsizetype longestComplaint = 300;

} // namespace

Result<QString> findFfmpeg() {
    if (const QString program = QStandardPaths::findExecutable("ffmpeg"); !program.isEmpty())
        return program;
    return fail("MP4 and GIF need the program ffmpeg, which is not on the PATH; install it (apt install ffmpeg), or "
                "render a sequence of images");
}

Ffmpeg::Ffmpeg(const QString& folder, std::stop_token cancel) : cancel_(std::move(cancel)) {
    process_.setWorkingDirectory(folder);
    process_.setStandardOutputFile(QProcess::nullDevice());
}

Ffmpeg::~Ffmpeg() {
    process_.kill();
    process_.waitForFinished();
}

Status Ffmpeg::start(const QString& arguments) {
    const auto program = findFfmpeg();
    ORRERY_TRY(program);
    // Without -xerror it exits with success from a file that it could not finish.
    process_.start(*program, ("-hide_banner -nostdin -v error -xerror -y " + arguments).split(' '));
    if (!process_.waitForStarted())
        return fail("cannot start {}: {}", program->toStdString(), process_.errorString().toStdString());
    return {};
}

Status Ffmpeg::write(std::string_view bytes) {
    if (process_.state() == QProcess::Running)
        process_.write(bytes.data(), std::ssize(bytes));
    const QDeadlineTimer patience(longestOverAFrame);
    while (process_.state() == QProcess::Running && process_.bytesToWrite() > 0) {
        ORRERY_TRY(Progress{cancel_}.reach(0, {}));
        if (patience.hasExpired())
            return fail("ffmpeg has not taken a frame for {} seconds", longestOverAFrame.count());
        if (!process_.waitForBytesWritten(pollMilliseconds) && process_.error() == QProcess::WriteError)
            return finish().and_then([this] { return failure(); });
    }
    return process_.state() == QProcess::Running ? Status() : failure();
}

Status Ffmpeg::finish() {
    process_.closeWriteChannel();
    while (process_.state() == QProcess::Running && !process_.waitForFinished(pollMilliseconds))
        ORRERY_TRY(Progress{cancel_}.reach(0, {}));
    return process_.exitStatus() == QProcess::NormalExit && process_.exitCode() == 0 ? Status() : failure();
}

Status Ffmpeg::failure() {
    const QString complaint = QString::fromLocal8Bit(process_.readAllStandardError()).trimmed().section('\n', 0, 0);
    if (!complaint.isEmpty())
        return fail("ffmpeg failed: {}", complaint.left(longestComplaint).toStdString());
    if (process_.exitStatus() == QProcess::CrashExit)
        return fail("ffmpeg was ended by a signal");
    return fail("ffmpeg stopped early, with status {}", process_.exitCode());
}

} // namespace orrery
