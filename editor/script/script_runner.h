#pragma once

#include "editor/document.h"
#include "engine/script/authoring/session.h"

#include <QElapsedTimer>

#include <deque>
#include <future>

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
    ~ScriptRunner() override;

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

    Interpreter& interpreter();
    bool isLuaIdle() const;
    void startFirst();
    void launchWhenIdle();
    void collect();
    void passOnLines();
    void offerToCancel();
    void endFirst(bool keep);

    Document& document_;
    Notices& notices_;
    FileGrants& grants_;
    std::deque<Job> jobs_;
    std::shared_ptr<Interpreter> interpreter_;
    std::shared_ptr<Mailbox> mailbox_;
    bool isLaunched_ = false; // The first job waits for a cancelled one to leave Lua.
    std::future<void> luaIsIdle_;
    QTimer collecting_;
    QTimer patience_;
    QElapsedTimer sinceShown_;
};

} // namespace orrery
