#pragma once

#include "editor/files/file_prompts.h"
#include "engine/io/files/file_access.h"
#include "engine/scene/scene.h"

#include <deque>

namespace orrery {

/// Asks whether a scene or a model may read files outside its folder, and remembers the answers for that one file.
/// A `reader` is the path of such a file, or empty for the window's document.
class FileGrants : public QObject {
    Q_OBJECT
public:
    explicit FileGrants(QWidget& window) : prompts_(window) {}

    /// For every window of this process. Call it before there is one.
    static void allowEverywhere(const QStringList& folders);
    FileAccess accessOf(const QString& reader = {}) const;
    /// What the files that a scene names may read in their turn.
    QStringList allowedForFilesOf(const Scene& scene) const;
    /// Calls `then` with whether more is allowed now: at once if each of the files has been refused before.
    void ask(const QString& reader, const QStringList& files, std::function<void(bool)> then);
    /// No open question is answered afterwards.
    void withdrawQuestions();

    /// For another document, which has no path if it is untitled.
    void reset(const QString& path);
    /// The document has read these files by right, or the user has picked them.
    void adopt(const QStringList& files);
    /// The new file may read what the document could.
    void noteSaved(const QString& path, const Scene& scene);
    /// The answers for the document and its models, and every refusal.
    void forget(const Scene& scene);

signals:
    void forgotten();

private:
    struct Answers {
        QStringList allowed;
        QStringList refused;

        static Answers recall(const QString& file);
        void remember(const QString& file) const;
    };
    struct Question {
        QString reader;
        QStringList files;
        std::function<void(bool)> then;
    };

    bool isDocument(const QString& reader) const;
    Answers answersOf(const QString& reader) const;
    void askFirst();
    void answerFirst(const QStringList& files, bool isAllowed);

    QString path_;
    Answers answers_;
    FileAccess document_; // Its folders and what it has read.
    std::deque<Question> questions_;
    FilePrompts prompts_;
};

} // namespace orrery
