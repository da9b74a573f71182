#pragma once

#include "editor/document.h"
#include "engine/script/authoring/session.h"
#include "viewer/worker.h"

#include <QTimer>

#include <deque>

namespace orrery {

class FileGrants;
class Notices;

/// Runs authoring scripts in turn, off the UI thread and with one set of globals. Each holds the document until it
/// ends as one undo step, or is rolled back.
class ScriptRunner : public QObject {
    Q_OBJECT
public:
    struct Job {
        QString label;                  // Of its undo step.
        ScriptSession::Request request; // Without a scene, it starts from the document's.
        QString file;                   // Read for the source, unless empty.
        bool showsProgress = true;
        std::function<void(const std::optional<lua::Failure>&)> ended; // Not called if it is cancelled.
    };

    ScriptRunner(Document& document, Notices& notices, FileGrants& grants);

    void run(Job job);
    bool isRunning() const { return !jobs_.empty(); }
    /// The running script and those that wait. The document is free at once.
    void cancel();
    /// Only those with this label, and without a word.
    void drop(const QString& label);
    /// None while Lua is busy.
    QStringList completions(const QString& line);

signals:
    void printed(const QString& lines);
    void remarked(const QString& text);
    void failed(const QString& message);
    /// A script has run for long enough to be noticed, or has ended.
    void slownessChanged(bool isSlow);

private:
    struct Mailbox;
    struct Interpreter;

    std::shared_ptr<Interpreter> interpreter();
    void startFirst();
    void launch();
    void leaveStuckScript();
    void showProgress();
    void finishFirst(const ScriptSession::Outcome& outcome);
    void passOnLines();
    void offerToCancel();
    void endFirst(bool keep);

    Document& document_;
    Notices& notices_;
    FileGrants& grants_;
    std::deque<Job> jobs_;
    std::shared_ptr<Interpreter> interpreter_;
    std::shared_ptr<Mailbox> mailbox_;
    QTimer showing_;
    QTimer patience_;
    QTimer stuck_;
    Worker worker_;
};

} // namespace orrery
