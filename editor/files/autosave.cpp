#include "editor/files/autosave.h"

#include "viewer/notices.h"
#include "viewer/qt_text.h"

namespace orrery {
namespace {

constexpr auto failureTopic = "autosave";
constexpr std::chrono::seconds writeAfter{1};

} // namespace

Autosave::Autosave(Document& document, Notices& notices) : document_(document), notices_(notices) {
    delay_.setSingleShot(true);
    delay_.setInterval(writeAfter);
    connect(&delay_, &QTimer::timeout, this, &Autosave::update);
    connect(&document.workspace(), &Workspace::sceneChanged, this, &Autosave::schedule);
    for (const auto changed : {&Document::stateChanged, &Document::draftChanged})
        connect(&document, changed, this, [this] { hasUnsavedWork() ? schedule() : removeFile(); });
}

Autosave::~Autosave() {
    removeFile();
}

void Autosave::setOrigin(const Origin& origin) {
    origin_ = origin;
    schedule();
}

void Autosave::adopt(std::shared_ptr<RecoveryFile> file) {
    removeFile();
    file_ = std::move(file);
}

bool Autosave::hasUnsavedWork() const {
    return document_.isModified() || !diff(document_.gestureStart(), document_.scene()).isEmpty();
}

void Autosave::schedule() {
    if (!delay_.isActive())
        delay_.start();
}

void Autosave::update() {
    if (!hasUnsavedWork()) {
        removeFile();
        return;
    }
    if (worker_.isBusy())
        return schedule();
    if (!file_)
        file_ = std::make_shared<RecoveryFile>();
    worker_.run(
        [file = file_, scene = document_.sceneWithDraft(), origin = origin_] { return file->write(scene, origin); },
        [this](const Status& status) { finishWrite(status); });
}

void Autosave::finishWrite(const Status& status) {
    const bool wasFailing = std::exchange(isFailing_, !status);
    if (status)
        notices_.withdraw(failureTopic);
    else if (!wasFailing)
        notices_.post(failureTopic, {Notice::Kind::Warning, "Autosave is not working, so save your work often. " +
                                                                toSentence(status.error().message)});
}

void Autosave::removeFile() {
    if (file_)
        worker_.run([file = std::exchange(file_, nullptr)] { file->remove(); });
}

} // namespace orrery
