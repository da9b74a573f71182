#include "editor/script/followed_scripts.h"

#include "editor/files/file_grants.h"
#include "editor/files/read_warnings.h"
#include "engine/io/named_files.h"
#include "engine/io/script_files.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/scene_builder.h"
#include "viewer/notices.h"
#include "viewer/qt_text.h"

#include <QDir>

namespace orrery {
namespace {

constexpr auto followTopic = "follow";
constexpr std::chrono::milliseconds retryAfter{200};

} // namespace

FollowedScripts::FollowedScripts(Document& document, Notices& notices, FileGrants& grants)
    : document_(document), notices_(notices), grants_(grants) {
    retry_.setSingleShot(true);
    retry_.setInterval(retryAfter);
    connect(&retry_, &QTimer::timeout, this, &FollowedScripts::takeChanges);
    connect(&document.workspace(), &Workspace::sceneChanged, this, &FollowedScripts::noteChanges);
    connect(&grants, &FileGrants::forgotten, this, [this] {
        watchers_.clear();
        watchFiles();
    });
}

void FollowedScripts::setFolder(const QString& folder) {
    if (std::exchange(folder_, folder) != folder)
        watchFiles();
}

void FollowedScripts::follow(NodeId node, const QString& path) {
    grants_.adopt({path});
    read(path, [this, node, path](const Version& version) {
        if (!document_.scene().find(node))
            return;
        SceneBuilder draft(document_.scene());
        draft.edit(node).set(attr::scriptFile, path.toStdString());
        draft.edit(node).set(attr::scriptSource, version.source);
        document_.apply("Follow " + QFileInfo(path).fileName(), draft.freeze());
    });
}

void FollowedScripts::noteChanges(const SceneDiff& diff) {
    bool concernsFollowers = false;
    for (const auto* ids : {&diff.added, &diff.changed, &diff.removed}) {
        for (const NodeId id : *ids) {
            concernsFollowers |= followers_.erase(id) > 0;
            if (const Node* node = document_.scene().find(id); node && node->attributes.isSet(attr::scriptFile))
                concernsFollowers |= followers_.insert(id).second;
        }
    }
    if (concernsFollowers)
        watchFiles();
}

QString FollowedScripts::fileOf(NodeId node) const {
    const QString file = absoluteFile(toQt(document_.scene().node(node).get(attr::scriptFile)), folder_);
    return QDir::isAbsolutePath(file) ? QDir::cleanPath(file) : QString();
}

void FollowedScripts::watchFiles() {
    std::set<QString> files;
    for (const NodeId node : followers_)
        files.insert(fileOf(node));
    files.erase(QString());
    std::erase_if(watchers_, [&](const auto& watched) { return !files.contains(watched.first); });
    for (const QString& file : files) {
        if (watchers_.contains(file))
            continue;
        const auto reread = [this, file, taken = std::make_shared<Version>()] {
            read(file, [this, file, taken](const Version& version) {
                // A read can get ahead of the news of a save. Taking that save twice would overrule an undo.
                if (std::exchange(*taken, version) == version)
                    return;
                changes_[file] = version.source;
                takeChanges();
            });
        };
        DiskWatcher& watcher = watchers_[file];
        connect(&watcher, &DiskWatcher::changed, this, reread);
        connect(&watcher, &DiskWatcher::removed, this, reread);
        watcher.watch(file, {});
    }
}

void FollowedScripts::read(const QString& path, const std::function<void(const Version&)>& use) {
    const auto access = std::make_shared<FileAccess>(grants_.accessOf());
    reader_.run(
        [path, access] {
            return readScriptFile(path, *access).map([&](const std::string& source) {
                return Version{source, FileStamp::of(path)};
            });
        },
        [this, path, access, use](const Result<Version>& version) {
            if (!version)
                return access->refused().isEmpty() ? report(version.error()) : askAndRead(path, version.error(), use);
            notices_.withdraw(followTopic);
            use(*version);
        });
}

/// One question covers all the scripts that are not allowed.
void FollowedScripts::askAndRead(const QString& path, const Error& refusal,
                                 const std::function<void(const Version&)>& use) {
    if (!watchers_.contains(path))
        return;
    FileAccess access = grants_.accessOf();
    for (const auto& watched : watchers_)
        if (QFileInfo::exists(watched.first) && !access.allows(watched.first))
            access.noteRefused(realPathOf(watched.first));
    grants_.ask({}, access.refused(), [self = QPointer(this), path, refusal, use](bool /*isAnyAllowed*/) {
        if (self)
            self->grants_.accessOf().allows(path) ? self->read(path, use) : self->report(refusal);
    });
}

void FollowedScripts::report(const Error& error) {
    const QString reason = readingSentence(error.message);
    if (!notices_.textOf("file").contains(reason, Qt::CaseInsensitive)) // Opening the scene may have said it.
        notices_.post(followTopic, {Notice::Kind::Warning, reason + " The script stays as it was."});
}

void FollowedScripts::takeChanges() {
    if (document_.isHeld() || document_.isInGesture())
        return retry_.start();
    for (const auto& [file, source] : std::exchange(changes_, {})) {
        SceneBuilder draft(document_.scene());
        for (const NodeId node : followers_)
            if (fileOf(node) == file)
                draft.edit(node).set(attr::scriptSource, source);
        document_.apply("Reload " + QFileInfo(file).fileName(), draft.freeze());
    }
}

} // namespace orrery
