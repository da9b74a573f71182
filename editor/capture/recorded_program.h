#pragma once

#include "editor/capture/record_request.h"
#include "engine/io/files/file_stamp.h"
#include "engine/io/files/pending_file.h"
#include "viewer/worker.h"

#include <QProcess>
#include <QSocketNotifier>
#include <QStringDecoder>
#include <QTimer>

namespace orrery {

/// Runs one program at a time under `orrery record`, and ends it when it is destroyed.
class RecordedProgram : public QObject {
    Q_OBJECT
public:
    RecordedProgram();
    ~RecordedProgram() override;

    /// None may be running.
    void start(const RecordRequest& request);
    /// Asks the program to end, and kills it if it has not after a few seconds.
    void stop();
    bool isRunning() const { return process_.state() != QProcess::NotRunning; }
    /// The latest.
    const std::optional<RecordRequest>& request() const { return request_; }

signals:
    void started();
    void printed(const QString& text);
    /// The capture has its first step.
    void captureBegan();
    /// Both are sentences. The second is empty if there is a capture.
    void ended(const QString& outcome, const QString& whyNothing);

private:
    Status openTerminal();
    void readOutput();
    void passOnOutput();
    void lookForCapture();
    void noteCapture(bool isThere);
    void signalGroup(int number) const;
    void finish(const QString& outcome);

    std::optional<RecordRequest> request_;
    FileStamp replaced_;
    bool hasCapture_ = false;
    bool wasStopped_ = false;
    QString unshown_;
    QString lastOutput_;
    Descriptor terminal_;
    Descriptor programsEnd_;
    std::unique_ptr<QSocketNotifier> arrivals_;
    QStringDecoder decoder_{QStringDecoder::System};
    QTimer reading_;
    QTimer patience_;
    QProcess process_;
    Worker worker_;
};

} // namespace orrery
