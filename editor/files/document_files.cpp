#include "editor/files/document_files.h"

#include "editor/files/autosave.h"
#include "editor/files/file_grants.h"
#include "editor/files/file_prompts.h"
#include "editor/files/read_queue.h"
#include "editor/files/read_warnings.h"
#include "editor/files/recent_files.h"
#include "editor/files/recovery_offers.h"
#include "engine/authoring/create.h"
#include "engine/io/named_files.h"
#include "engine/io/scene_files.h"
#include "engine/trajectory/trajectory_files.h"
#include "viewer/notices.h"
#include "viewer/qt_text.h"

#include <QDir>

namespace orrery {
namespace {

constexpr auto fileTopic = "file";
constexpr auto diskTopic = "disk";

bool isExample(const QString& path) {
    return path.startsWith(':');
}

QString absolute(const QString& path) {
    return QFileInfo(path).absoluteFilePath();
}

Origin originOf(const QString& path, const FileStamp& stamp) {
    const QFileInfo file(path);
    return isSceneFile(path) && !isExample(path)
               ? Origin{path, file.fileName(), stamp, file.path()}
               : Origin{.name = file.completeBaseName(), .model = isExample(path) ? QString() : path};
}

auto readerOf(const QString& path) {
    return [path](FileAccess& access, const Progress& progress) { return readForWindow(path, access, progress); };
}

QString freeNameBeside(const QString& path) {
    const QFileInfo file(path);
    for (int number = 2;; ++number) {
        const QFileInfo copy(
            file.dir(), QString("%1 (%2).%3").arg(file.completeBaseName(), QString::number(number), file.suffix()));
        if (!copy.exists() && !copy.isSymbolicLink())
            return copy.filePath();
    }
}

QString reloadOffer(const QString& name, bool hasChanges) {
    return QString("“%1” has changed on disk.%2")
        .arg(name, hasChanges ? " Reloading it discards your unsaved changes." : "");
}

} // namespace

struct DocumentFiles::Written {
    Status status;
    FileStamp found; // Afterwards.
};

DocumentFiles::DocumentFiles(Document& document, Notices& notices, QWidget& window)
    : document_(document), notices_(notices), window_(window), prompts_(std::make_unique<FilePrompts>(window)),
      grants_(std::make_unique<FileGrants>(window)), watcher_(std::make_unique<DiskWatcher>()),
      autosave_(std::make_unique<Autosave>(document, notices)), offers_(std::make_unique<RecoveryOffers>(notices)),
      reads_(std::make_unique<ReadQueue>(notices, *grants_)),
      writer_(std::make_unique<Worker>(Worker::Ending::Finish)) {
    connect(reads_.get(), &ReadQueue::failed, this, qOverload<const Error&>(&DocumentFiles::report));
    connect(reads_.get(), &ReadQueue::busyChanged, this, &DocumentFiles::changed);
    connect(watcher_.get(), &DiskWatcher::changed, this, &DocumentFiles::offerReload);
    connect(watcher_.get(), &DiskWatcher::removed, this, &DocumentFiles::reportRemoval);
    connect(&document, &Document::stateChanged, this, &DocumentFiles::updateReloadOffer);
    connect(offers_.get(), &RecoveryOffers::accepted, this,
            [this](const Orphan& orphan) { confirmDiscard([this, orphan] { recover(orphan); }); });
}

DocumentFiles::~DocumentFiles() = default;

bool DocumentFiles::isBusy() const {
    return reads_->isBusy() || !writes_.empty();
}

QStringList DocumentFiles::recentFiles() {
    return recent::files();
}

QStringList DocumentFiles::examples() {
    QStringList paths;
    for (const QFileInfo& file : QDir(":/examples").entryInfoList({"*.orrery"}, QDir::Files, QDir::Name))
        paths.push_back(file.filePath());
    return paths;
}

void DocumentFiles::newScene() {
    confirmDiscard([this] {
        reads_->cancel();
        install({}, {}, false);
    });
}

void DocumentFiles::chooseAndOpen() {
    confirmDiscard(
        [this] { prompts_->chooseToOpen(startingFolder(), [this](const QString& path) { startOpening(path); }); });
}

void DocumentFiles::open(const QString& path, std::vector<std::string> overrides) {
    confirmDiscard([this, path, overrides = std::move(overrides)] { startOpening(path, overrides); });
}

void DocumentFiles::startOpening(const QString& path, std::vector<std::string> overrides) {
    const auto replace = [this, file = absolute(path), isModified = !overrides.empty()](const ReadScene& read) {
        if (!isExample(file))
            recent::add(file);
        install(read, originOf(file, read.stamp), isModified);
        if (!isSceneFile(file))
            emit modelRead({read.scene.roots().front()});
    };
    reads_->cancel();
    reads_->enqueue({"Opening " + QFileInfo(path).fileName(), path,
                     [path, overrides = std::move(overrides)](FileAccess& access, const Progress& progress) {
                         return readForWindow(path, access, progress, overrides);
                     },
                     guarded(replace)});
}

void DocumentFiles::offerRecovery() {
    offers_->search();
}

void DocumentFiles::recover(const Orphan& orphan) {
    const auto file = std::make_shared<RecoveryFile>(orphan.id);
    const auto claimAndRead = [file, origin = orphan.origin](FileAccess& /*access*/, const Progress& progress) {
        return file->claim().and_then([&] { return file->read(origin); }).map([&](const LoadedScene& loaded) {
            return ReadScene{loaded.scene, loaded.warnings, FileStamp::of(origin.path),
                             indexedTimeline(loaded.scene, progress.cancel)};
        });
    };
    const auto replace = [this, file, origin = orphan.origin](const ReadScene& read) {
        install(read, origin, true);
        autosave_->adopt(file);
    };
    reads_->cancel();
    reads_->enqueue({"Recovering " + orphan.origin.name, file->scenePath(), claimAndRead, guarded(replace)});
}

std::function<void(const ReadScene&)> DocumentFiles::guarded(std::function<void(const ReadScene&)> replace) {
    return [this, replace = std::move(replace), givenUp = document_.revision(),
            cancel = reads_->token()](const ReadScene& read) {
        const auto proceed = [replace, cancel, read] {
            if (!cancel.stop_requested())
                replace(read);
        };
        afterWrites([this, givenUp, cancel, proceed] {
            if (cancel.stop_requested())
                return;
            document_.settle();
            if (document_.revision() == givenUp)
                proceed();
            else
                confirmDiscard(proceed);
        });
    };
}

void DocumentFiles::install(const ReadScene& read, const Origin& origin, bool isModified) {
    emit aboutToReplace();
    prompts_->dismiss(); // Whatever it asks is about the old document.
    notices_.withdraw(fileTopic);
    grants_->reset(origin.path);
    grants_->adopt(read.inputs);
    document_.replace(read.scene);
    if (isModified)
        document_.setSaved(std::nullopt);
    setOrigin(origin, read.stamp);
    report(origin.name, read.warnings);
    emit opened();
}

void DocumentFiles::chooseAndImport() {
    prompts_->chooseToImport(startingFolder(), [this](const QString& path) { import(path); });
}

void DocumentFiles::import(const QString& path) {
    if (isTrajectoryFile(path)) {
        emit trajectoryChosen(path);
        return;
    }
    const QString name = QFileInfo(path).fileName();
    const auto insert = [this, name, isModel = !isSceneFile(path)](const ReadScene& read) {
        const auto edited = insertScene(document_.scene(), read.scene, {});
        if (!edited) {
            report(Error{fmt::format("cannot import {}: {}", name.toStdString(), edited.error().message)});
            return;
        }
        grants_->adopt(read.inputs);
        if (!document_.apply("Import " + name, edited))
            return;
        report(name, read.warnings);
        emit imported();
        if (isModel)
            emit modelRead(edited->selection.front());
    };
    notices_.withdraw(fileTopic);
    reads_->enqueue({"Importing " + name, path, readerOf(path), insert});
}

void DocumentFiles::chooseAndInsert(const QString& title, Insertion insert) {
    prompts_->chooseModel(title, startingFolder(), [this, title, insert = std::move(insert)](const QString& path) {
        const QString name = QFileInfo(path).fileName();
        const auto use = [this, title, name, insert](const ReadScene& read) {
            grants_->adopt(read.inputs);
            if (document_.apply(title, insert(document_.scene(), read.scene)))
                report(name, read.warnings);
        };
        notices_.withdraw(fileTopic);
        reads_->enqueue({"Importing " + name, path, readerOf(path), use});
    });
}

void DocumentFiles::dropped(const QStringList& paths) {
    QStringList others = paths;
    others.removeIf(isTrajectoryFile);
    if (const auto scene = std::ranges::find_if(others, isSceneFile); scene != others.end()) {
        open(*scene);
        return;
    }
    for (const QString& path : others) {
        if (document_.scene().roots().empty() && !document_.isModified() && !isBusy())
            open(path);
        else
            import(path);
    }
    for (const QString& path : paths)
        if (isTrajectoryFile(path))
            import(path);
}

void DocumentFiles::revert() {
    reload("Revert");
}

void DocumentFiles::reload(const QString& label) {
    afterWrites([this, label] {
        if (path().isEmpty())
            return;
        const auto replace = [this, label, savesBefore = savesStarted_](const ReadScene& read) {
            if (savesStarted_ != savesBefore)
                return; // What was read is no longer the file.
            document_.settle();
            const bool hadChanges = document_.isModified();
            if (!document_.apply(label, read.scene))
                return;
            document_.setSaved(document_.revision());
            origin_.stamp = read.stamp;
            setOrigin(origin_, read.stamp);
            notices_.withdraw(fileTopic);
            if (hadChanges)
                notices_.post(fileTopic, {.text = "The scene is now as it is on disk. Undo brings your changes back.",
                                          .fades = true});
            report(displayName(), read.warnings);
        };
        reads_->cancel();
        reads_->enqueue({"Reading " + displayName(), path(), readerOf(path()), replace});
    });
}

void DocumentFiles::save(std::function<void()> then) {
    const QString target = writes_.empty() ? path() : writes_.back().file;
    if (target.isEmpty())
        chooseAndSave(std::move(then));
    else
        saveTo(target, std::move(then));
}

void DocumentFiles::saveAs() {
    chooseAndSave({});
}

void DocumentFiles::chooseAndSave(std::function<void()> then) {
    const QString name = isSceneFile(displayName()) ? displayName() : displayName() + '.' + sceneSuffix;
    prompts_->chooseToSave(QDir(startingFolder()).filePath(name),
                           [this, then = std::move(then)](const QString& path) { saveTo(path, then); });
}

void DocumentFiles::saveTo(const QString& path, std::function<void()> then) {
    write(absolute(path), std::nullopt, std::move(then));
}

void DocumentFiles::write(const QString& file, std::optional<FileStamp> replaces, std::function<void()> then) {
    if (document_.isHeld())
        return report(Error{"the scene cannot be saved while a script is editing it. Wait for it, or cancel it"});
    document_.settle();
    ++savesStarted_;
    writes_.push_back({file, document_.scene(), document_.revision(), replaces, std::move(then)});
    if (writes_.size() == 1)
        startFirstWrite();
    emit changed();
}

void DocumentFiles::startFirstWrite() {
    Write& write = writes_.front();
    if (!write.replaces && isSameFile(write.file, path()))
        write.replaces = origin_.stamp;
    write.scene = withAbsoluteFiles(write.scene, home());
    watcher_->setPaused(true);
    writer_->run([scene = write.scene, file = write.file,
                  replaces = write.replaces] { return Written{saveScene(scene, file, replaces), FileStamp::of(file)}; },
                 [this](const Written& written) { finishWrite(written); });
}

void DocumentFiles::resolveConflict(const QString& file, const FileStamp& found, const std::function<void()>& then) {
    const QString copy = freeNameBeside(file);
    prompts_->askAboutConflict(
        QFileInfo(file).fileName(), QFileInfo(copy).fileName(), [this, copy, then] { write(copy, FileStamp(), then); },
        [this, file, found, then] { write(file, found, then); });
}

void DocumentFiles::finishWrite(const Written& written) {
    const Write write = writes_.front();
    const auto& [status, found] = written;
    if (status) {
        notices_.withdraw(fileTopic);
        recent::add(write.file);
        grants_->noteSaved(write.file, write.scene);
        document_.setSaved(write.revision);
        Origin origin = originOf(write.file, found);
        origin.home = home().isEmpty() ? origin.home : home();
        setOrigin(origin, found);
    } else if (found.exists && found != write.replaces.value_or(found)) {
        resolveConflict(write.file, found, write.then);
    } else {
        report(status.error());
    }
    writes_.pop_front();
    writes_.empty() ? watcher_->setPaused(false) : startFirstWrite();
    emit changed();
    if (status)
        emit saved();

    // Any of these may close the window.
    auto waiting = std::exchange(afterWrites_, {});
    const QPointer alive(this);
    if (status && write.then)
        write.then();
    for (auto& waiter : waiting)
        if (alive)
            afterWrites(std::move(waiter));
}

void DocumentFiles::afterWrites(std::function<void()> then) {
    if (writes_.empty())
        then();
    else
        afterWrites_.push_back(std::move(then));
}

void DocumentFiles::confirmDiscard(std::function<void()> then) {
    afterWrites([this, then = std::move(then)] {
        document_.settle();
        if (!document_.isModified()) {
            then();
            return;
        }
        // Asks again if there were edits during the save.
        const auto saveFirst = [this, then] { save([this, then] { confirmDiscard(then); }); };
        prompts_->askAboutChanges(displayName(), saveFirst, then);
    });
}

void DocumentFiles::setOrigin(const Origin& origin, const FileStamp& stamp) {
    origin_ = origin;
    autosave_->setOrigin(origin);
    watcher_->watch(origin.path, stamp);
    notices_.withdraw(diskTopic);
    emit changed();
}

QString DocumentFiles::startingFolder() const {
    return path().isEmpty() ? recent::folder() : QFileInfo(path()).path();
}

void DocumentFiles::offerReload() {
    const auto accept = [files = QPointer(this)] {
        if (files)
            files->reload("Reload");
    };
    notices_.post(diskTopic,
                  {.text = reloadOffer(displayName(), document_.isModified()), .choices = {{"Reload", accept}}});
}

void DocumentFiles::updateReloadOffer() {
    if (notices_.textOf(diskTopic) == reloadOffer(displayName(), !document_.isModified()))
        offerReload();
}

void DocumentFiles::reportRemoval() {
    document_.setSaved(std::nullopt);
    notices_.post(diskTopic, {Notice::Kind::Warning,
                              QString("“%1” has been deleted or moved. Save to write it again.").arg(displayName())});
}

void DocumentFiles::report(const Error& error) {
    notices_.post(fileTopic, {Notice::Kind::Error, readingSentence(error.message)});
}

void DocumentFiles::report(const QString& name, const Warnings& warnings) {
    if (!warnings.empty())
        notices_.post(fileTopic, warningsNotice(QString("“%1” was read with warnings:").arg(name), warnings, window_));
}

} // namespace orrery
