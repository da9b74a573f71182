#include "editor/files/document_files.h"

#include "editor/files/autosave.h"
#include "editor/files/file_prompts.h"
#include "editor/files/read_queue.h"
#include "editor/files/read_warnings.h"
#include "editor/files/recent_files.h"
#include "editor/files/recovery_offers.h"
#include "engine/authoring/create.h"
#include "engine/io/scene_files.h"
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

Origin originOf(const QString& path) {
    const QFileInfo file(path);
    return isSceneFile(path) && !isExample(path) ? Origin{path, file.fileName()} : Origin{{}, file.completeBaseName()};
}

QString reloadOffer(const QString& name, bool hasChanges) {
    return QString("“%1” has changed on disk.%2")
        .arg(name, hasChanges ? " Reloading it discards your unsaved changes." : "");
}

} // namespace

DocumentFiles::DocumentFiles(Document& document, Notices& notices, QWidget& window)
    : document_(document), notices_(notices), window_(window), prompts_(std::make_unique<FilePrompts>(window)),
      watcher_(std::make_unique<DiskWatcher>()), autosave_(std::make_unique<Autosave>(document, notices)),
      offers_(std::make_unique<RecoveryOffers>(notices)), reads_(std::make_unique<ReadQueue>(notices)),
      writer_(std::make_unique<Worker>()) {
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
    return reads_->isBusy() || !writing_.isEmpty();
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
        install(read, originOf(file), isModified);
        if (!isSceneFile(file))
            emit modelRead({read.scene.roots().front()});
    };
    reads_->cancel();
    reads_->enqueue({"Opening " + QFileInfo(path).fileName(),
                     [path, overrides = std::move(overrides)](const Progress& progress) {
                         return readForWindow(path, progress, overrides);
                     },
                     guarded(replace)});
}

void DocumentFiles::offerRecovery() {
    offers_->search();
}

void DocumentFiles::recover(const Orphan& orphan) {
    const auto file = std::make_shared<RecoveryFile>(orphan.id);
    const auto claimAndRead = [file, original = orphan.origin.path](const Progress& progress) -> Result<ReadScene> {
        ORRERY_TRY(file->claim());
        auto read = readForWindow(file->scenePath(), progress);
        if (read)
            read->stamp = FileStamp::of(original);
        return read;
    };
    const auto replace = [this, file, origin = orphan.origin](const ReadScene& read) {
        install(read, origin, true);
        autosave_->adopt(file);
    };
    reads_->cancel();
    reads_->enqueue({"Recovering " + orphan.origin.name, claimAndRead, guarded(replace)});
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
            document_.endGesture();
            if (document_.revision() == givenUp)
                proceed();
            else
                confirmDiscard(proceed);
        });
    };
}

void DocumentFiles::install(const ReadScene& read, const Origin& origin, bool isModified) {
    prompts_->dismiss(); // Whatever it asks is about the old document.
    notices_.withdraw(fileTopic);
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
    const QString name = QFileInfo(path).fileName();
    const auto insert = [this, name, isModel = !isSceneFile(path)](const ReadScene& read) {
        const auto edited = insertScene(document_.scene(), read.scene, {});
        if (!edited) {
            report(Error{fmt::format("cannot import {}: {}", name.toStdString(), edited.error().message)});
            return;
        }
        if (!document_.apply("Import " + name, edited))
            return;
        report(name, read.warnings);
        emit imported();
        if (isModel)
            emit modelRead(edited->selection.front());
    };
    notices_.withdraw(fileTopic);
    reads_->enqueue(
        {"Importing " + name, [path](const Progress& progress) { return readForWindow(path, progress); }, insert});
}

void DocumentFiles::dropped(const QStringList& paths) {
    if (const auto scene = std::ranges::find_if(paths, isSceneFile); scene != paths.end()) {
        open(*scene);
        return;
    }
    for (const QString& path : paths) {
        if (document_.scene().roots().empty() && !document_.isModified() && !isBusy())
            open(path);
        else
            import(path);
    }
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
            document_.endGesture();
            const bool hadChanges = document_.isModified();
            if (!document_.apply(label, read.scene))
                return;
            document_.setSaved(document_.revision());
            setOrigin(origin_, read.stamp);
            notices_.withdraw(fileTopic);
            if (hadChanges)
                notices_.post(fileTopic, {.text = "The scene is now as it is on disk. Undo brings your changes back.",
                                          .fades = true});
            report(displayName(), read.warnings);
        };
        reads_->cancel();
        reads_->enqueue({"Reading " + displayName(),
                         [file = path()](const Progress& progress) { return readForWindow(file, progress); }, replace});
    });
}

void DocumentFiles::save(std::function<void()> then) {
    const QString target = writing_.isEmpty() ? path() : writing_.back();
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
    if (document_.isHeld())
        return report(Error{"the scene cannot be saved while a script is editing it. Wait for it, or cancel it"});
    document_.endGesture();
    ++savesStarted_;
    writing_.push_back(absolute(path));
    watcher_->setPaused(true);
    writer_->run<Result<FileStamp>>(
        [scene = document_.scene(), file = writing_.back()] {
            return saveScene(scene, file).map([&] { return FileStamp::of(file); });
        },
        [this, revision = document_.revision(), then = std::move(then)](const Result<FileStamp>& written) {
            finishWrite(written, revision, then);
        });
    emit changed();
}

void DocumentFiles::finishWrite(const Result<FileStamp>& written, Document::Revision revision,
                                const std::function<void()>& then) {
    const QString file = writing_.takeFirst();
    watcher_->setPaused(!writing_.isEmpty());
    if (written) {
        notices_.withdraw(fileTopic);
        recent::add(file);
        document_.setSaved(revision);
        setOrigin(originOf(file), *written);
        emit saved();
    } else {
        report(written.error());
        emit changed();
    }

    // Any of these may close the window.
    auto waiting = std::exchange(afterWrites_, {});
    const QPointer alive(this);
    if (written && then)
        then();
    for (auto& waiter : waiting)
        if (alive)
            afterWrites(std::move(waiter));
}

void DocumentFiles::afterWrites(std::function<void()> then) {
    if (writing_.isEmpty())
        then();
    else
        afterWrites_.push_back(std::move(then));
}

void DocumentFiles::confirmDiscard(std::function<void()> then) {
    afterWrites([this, then = std::move(then)] {
        document_.endGesture();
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
    notices_.post(fileTopic, {Notice::Kind::Error, toSentence(error.message)});
}

void DocumentFiles::report(const QString& name, const Warnings& warnings) {
    if (!warnings.empty())
        notices_.post(fileTopic, warningsNotice(QString("“%1” was read with warnings:").arg(name), warnings, window_));
}

} // namespace orrery
