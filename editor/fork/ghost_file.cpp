#include "editor/fork/ghost_file.h"

#include "editor/files/document_files.h"
#include "editor/files/file_grants.h"
#include "editor/files/read_warnings.h"
#include "engine/capture/compare/ghost.h"
#include "engine/footage/footage_reader.h"
#include "engine/io/named_files.h"
#include "engine/scene/attributes/capture.h"
#include "viewer/qt_text.h"

#include <QFileInfo>

#include <utility>

namespace orrery {

GhostFile::GhostFile(Workspace& workspace, DocumentFiles& files, Notices& notices, QWidget& window)
    : workspace_(workspace), files_(files), notices_(notices), window_(window),
      notice_(notices, topic, worker_, [this] {
          worker_.abandon();
          notice_.withdraw();
          emit givenUp();
      }) {
    afterEdits_.setSingleShot(true);
    connect(&afterEdits_, &QTimer::timeout, this, &GhostFile::followScene);
    connect(&workspace, &Workspace::sceneChanged, this, &GhostFile::followEdit);
    connect(&workspace, &Workspace::sceneReplaced, this, &GhostFile::readAgain);
}

QString GhostFile::name() const {
    return QFileInfo(source_.file).fileName();
}

void GhostFile::readAgain() {
    const bool wasNamed = isNamed();
    source_ = {};
    playback_.reset();
    worker_.abandon();
    notice_.withdraw();
    notices_.withdraw(topic);
    afterEdits_.start();
    if (wasNamed)
        emit changed();
}

void GhostFile::followEdit(const SceneDiff& diff) {
    const auto namesOne = [&](NodeId id) { return workspace_.scene().node(id).attributes.isSet(attr::ghostFile); };
    if (isNamed() || std::ranges::any_of(diff.added, namesOne) || std::ranges::any_of(diff.changed, namesOne))
        afterEdits_.start();
}

void GhostFile::followScene() {
    const auto known = std::exchange(expected_, nullptr);
    const std::size_t holder = ghostHolderOf(*workspace_.playback());
    ModelSource source = holder == noIndex ? ModelSource() : ghostSourceOf(*workspace_.occurrences()[holder].node);
    if (source.file.isEmpty())
        source = {};
    else
        source.file = absoluteFile(source.file, files_.home());
    if (source == source_)
        return;
    readAgain();
    source_ = source;
    emit changed();
    if (known && isNamed() && isSameFile(toQt(known->reader->path()), source_.file))
        read(known);
    else if (isNamed())
        admit();
}

void GhostFile::admit() {
    if (!QFileInfo::exists(source_.file))
        return giveUp(source_.file.toStdString() + " does not exist");
    FileAccess access = files_.grants().accessOf();
    const Status admitted = access.admit(source_.file);
    if (admitted)
        return read(nullptr);
    files_.grants().ask({}, access.refused(), [self = QPointer(this), asked = source_, admitted](bool isAllowed) {
        if (self && self->source_ == asked)
            isAllowed ? self->read(nullptr) : self->giveUp(admitted.error().message);
    });
}

void GhostFile::read(const std::shared_ptr<const Footage>& known) {
    files_.grants().adopt({source_.file});
    notice_.show("Reading the ghost " + name(), std::chrono::milliseconds(400));
    const auto warnings = std::make_shared<Warnings>();
    const auto work = [known, source = source_,
                       warnings](const Progress& progress) -> Result<std::shared_ptr<const Playback>> {
        if (!known)
            return readGhost(source, progress, *warnings);
        for (double share = 0; share < 1; share = known->reader->advance(32 << 20))
            ORRERY_TRY(progress.reach(share, "Reading the capture"));
        return playGhost(known->reader->footage());
    };
    worker_.run(work, [this, warnings](const Result<std::shared_ptr<const Playback>>& ghost) {
        notice_.withdraw();
        if (!ghost)
            return giveUp(ghost.error().message);
        if (!warnings->empty())
            notices_.post(topic, warningsNotice("The ghost was read with warnings:", *warnings, window_));
        playback_ = *ghost;
        emit changed();
    });
}

void GhostFile::giveUp(const std::string& reason) {
    notices_.post(topic, {Notice::Kind::Warning, readingSentence("there is no ghost: " + reason)});
    emit givenUp();
}

} // namespace orrery
