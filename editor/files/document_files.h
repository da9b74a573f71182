#pragma once

#include "editor/document.h"
#include "editor/files/origin.h"
#include "engine/trajectory/angle_unit.h"

#include <QStringList>

#include <deque>
#include <functional>

class QWidget;

namespace orrery {

class Autosave;
class DiskWatcher;
class FileGrants;
class FilePrompts;
class Notices;
class ReadQueue;
class RecoveryOffers;
class Worker;
struct Orphan;
struct ReadScene;

/// Where a window's document comes from and goes to. Nothing here waits for the disk or for an answer.
class DocumentFiles : public QObject {
    Q_OBJECT
public:
    /// All three must last for as long as it gets events.
    DocumentFiles(Document& document, Notices& notices, QWidget& window);
    ~DocumentFiles() override;

    /// Empty for an untitled scene, an example or an imported model.
    QString path() const { return origin_.path; }
    /// That, or else the model or capture that was opened.
    QString source() const { return origin_.path.isEmpty() ? origin_.model : origin_.path; }
    QString displayName() const { return origin_.name; }
    QString home() const { return origin_.home; }
    /// Where a dialog for choosing a file opens.
    QString startingFolder() const;
    FileGrants& grants() const { return *grants_; }
    /// A read or a write is under way.
    bool isBusy() const;

    /// These three ask about unsaved changes first. `overrides` are `--set` assignments, and count as such changes.
    void newScene();
    void chooseAndOpen();
    void open(const QString& path, std::vector<std::string> overrides = {});

    /// Into the open scene at the top level, as one step.
    void chooseAndImport();
    void import(const QString& path);
    /// Asks for a model, and makes one step of what `insert` does with the scene and the model.
    using Insertion = std::function<Result<Edited>(const Scene& scene, const Scene& model)>;
    void chooseAndInsert(const QString& title, Insertion insert);
    /// A scene file is opened. Models are imported, or opened if the scene is empty and unmodified. Trajectories
    /// come last.
    void dropped(const QStringList& paths);

    /// `then` follows a save that succeeds. Each asks before it replaces a change that was saved from elsewhere.
    void save(std::function<void()> then = {});
    void saveAs();
    void saveTo(const QString& path, std::function<void()> then = {});
    /// Reads the file again, as one step.
    void revert();

    /// Calls `then` once nothing would be lost against the user's will: at once, or after Save or Discard.
    void confirmDiscard(std::function<void()> then);
    /// Offers the work of windows that were never closed.
    void offerRecovery();

    static QStringList recentFiles();
    static QStringList examples();

signals:
    /// The path, the name, or whether it is busy.
    void changed();
    /// The document is about to give way to another.
    void aboutToReplace();
    void opened();
    void imported();
    /// Follows either of those two if the file was a model.
    void modelRead(const orrery::Path& top);
    /// A file to import is a trajectory, and is left to whoever listens.
    void trajectoryChosen(const QString& path, std::optional<orrery::AngleUnit> angles = std::nullopt);
    void saved();

private:
    struct Write {
        QString file;
        Scene scene;
        Document::Revision revision = 0;
        std::optional<FileStamp> replaces;
        std::function<void()> then;
    };
    struct Written;

    void startOpening(const QString& path, std::vector<std::string> overrides = {});
    void recover(const Orphan& orphan);
    /// Wraps what replaces the document, to ask first about any changes made between now and then.
    std::function<void(const ReadScene&)> guarded(std::function<void(const ReadScene&)> replace);
    void install(const ReadScene& read, const Origin& origin, bool isModified);
    void reload(const QString& label);

    void chooseAndSave(std::function<void()> then);
    /// With `replaces`, it asks first if another version of the file is there.
    void write(const QString& file, std::optional<FileStamp> replaces, std::function<void()> then);
    void startFirstWrite();
    void finishWrite(const Written& written);
    void resolveConflict(const QString& file, const FileStamp& found, const std::function<void()>& then);
    /// At once if nothing is being written.
    void afterWrites(std::function<void()> then);

    void setOrigin(const Origin& origin, const FileStamp& stamp);
    void offerReload();
    void updateReloadOffer();
    void reportRemoval();
    void report(const Error& error);
    void report(const QString& name, const Warnings& warnings);

    Document& document_;
    Notices& notices_;
    QWidget& window_;
    Origin origin_;
    std::deque<Write> writes_; // The unfinished saves. The first is under way.
    std::vector<std::function<void()>> afterWrites_;
    std::uint64_t savesStarted_ = 0;

    std::unique_ptr<FilePrompts> prompts_;
    std::unique_ptr<FileGrants> grants_;
    std::unique_ptr<DiskWatcher> watcher_;
    std::unique_ptr<Autosave> autosave_;
    std::unique_ptr<RecoveryOffers> offers_;
    std::unique_ptr<ReadQueue> reads_;
    std::unique_ptr<Worker> writer_; // Last, so that saves finish before the recovery file goes.
};

} // namespace orrery
