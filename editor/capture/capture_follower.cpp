#include "editor/capture/capture_follower.h"

#include "editor/files/file_grants.h"
#include "engine/capture/capture_files.h"
#include "engine/footage/footage.h"
#include "engine/scene/attributes/capture.h"

#include <QDateTime>
#include <QFileInfo>
#include <QGuiApplication>

namespace orrery {
namespace {

using namespace std::chrono_literals;

/// Nothing is read while the window shows what a look has found, so short ones would slow indexing down.
constexpr auto longestLook = 750ms;
constexpr auto pauseWhileOpen = 120ms;
constexpr auto pauseOnceEnded = 400ms;
constexpr auto liveFor = 2500ms;

bool isCaptureTop(const Node* node) {
    return node && node->attributes.isSet(attr::sourceFile) && isCaptureFile(ModelSource::of(*node).file);
}

bool wasJustWritten(const QString& file) {
    const QDateTime written = QFileInfo(file).lastModified();
    return written.isValid() && std::abs(written.msecsTo(QDateTime::currentDateTimeUtc())) < liveFor.count();
}

/// What is dragged must not move from under the pointer. Alt only turns the view.
bool isDragging() {
    return QGuiApplication::mouseButtons().testFlag(Qt::LeftButton) &&
           !QGuiApplication::keyboardModifiers().testFlag(Qt::AltModifier);
}

bool hasBodies(const Playback& playback) {
    return std::ranges::any_of(playback.worlds, [](const PlayedWorld& world) { return !world.bodies.empty(); });
}

/// Zero is the start of a capture that is only being indexed.
bool restsAtEndOf(const Playhead& playhead, const Node& top) {
    const double end = top.get(attr::captureLength);
    return top.footage && !playhead.isPlaying() && std::abs(playhead.time() - end) * playhead.fps() < 0.49 &&
           (end > 0 || top.footage->ending != Footage::Ending::Unread);
}

} // namespace

struct CaptureFollower::Look {
    Scene before;
    FileAccess access;
    CaptureNews news;
    std::set<NodeId> written;
};

CaptureFollower::CaptureFollower(Document& document, FileGrants& grants) : document_(document), grants_(grants) {
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &CaptureFollower::look);
    connect(&document.workspace(), &Workspace::sceneChanged, this, &CaptureFollower::noteTops);
    connect(&document.workspace(), &Workspace::sceneReplaced, this, [this] {
        worker_.cancel();
        asked_.clear();
        pause_.start(0);
    });
    connect(&grants, &FileGrants::forgotten, this, [this] { asked_.clear(); });
}

std::optional<Error> CaptureFollower::failureOf(NodeId top) const {
    const auto found = failures_.find(top);
    return found == failures_.end() ? std::nullopt : std::optional(found->second);
}

void CaptureFollower::noteTops(const SceneDiff& diff) {
    const std::size_t known = tops_.size();
    const Scene& scene = document_.scene();
    std::erase_if(tops_, [&](NodeId top) { return !isCaptureTop(scene.find(top)); });
    for (const auto* ids : {&diff.added, &diff.changed})
        for (const NodeId id : *ids)
            if (isCaptureTop(scene.find(id)))
                tops_.insert(id);
    if (tops_.size() != known && !worker_.isBusy())
        pause_.start(0);
}

void CaptureFollower::look() {
    if (tops_.empty())
        return emit looked();
    const auto lookAtFiles = [start = Look{document_.scene(), grants_.accessOf()},
                              tops = std::vector(tops_.begin(), tops_.end())] {
        Look look = start;
        look.news = followCaptures(look.before, tops, look.access, longestLook);
        for (const NodeId top : tops)
            if (wasJustWritten(ModelSource::of(look.before.node(top)).file))
                look.written.insert(top);
        return look;
    };
    worker_.run(lookAtFiles, [this](const Look& look) { take(look); });
}

/// News that cannot be shown now is dropped. The readers keep what they have read, so the next look has it again.
void CaptureFollower::take(const Look& look) {
    QElapsedTimer showing;
    showing.start();
    failures_ = look.news.failures;
    written_ = look.written;
    const bool hasNews = !diff(look.before, look.news.scene).isEmpty();
    if (hasNews && !isDragging() && diff(look.before, document_.scene()).isEmpty()) {
        grants_.adopt(look.access.read());
        show(document_.scene().restored(look.news.scene));
    }
    askAbout(look.access.refused());
    if (std::ranges::all_of(tops_, [&](NodeId top) { return look.before.find(top) != nullptr; }))
        emit looked();

    std::chrono::milliseconds pause = hasNews ? pauseWhileOpen : pauseOnceEnded;
    for (const NodeId top : tops_) {
        const Node* node = look.news.scene.find(top);
        if (node && node->footage && node->footage->ending == Footage::Ending::Open)
            pause = std::min(pause, pauseWhileOpen);
        if (node && node->footage && node->footage->ending == Footage::Ending::Unread && !failures_.contains(top))
            pause = 0ms;
    }
    pause_.start(std::max(pause, std::chrono::milliseconds(3 * showing.elapsed()))); // The window comes first.
}

void CaptureFollower::show(const Scene& grown) {
    Workspace& workspace = document_.workspace();
    std::optional<double> end;
    for (const NodeId top : tops_)
        if (const Node *old = workspace.scene().find(top), *now = grown.find(top);
            now && old->footage != now->footage && restsAtEndOf(workspace.playhead(), *old))
            end = now->get(attr::captureLength);
    const bool wasEmpty = !hasBodies(*workspace.playback());
    if (!document_.grow(grown))
        return;
    if (end)
        workspace.playhead().seek(*end);
    if (wasEmpty && hasBodies(*workspace.playback()))
        emit firstBodiesCame();
}

/// Once for each file. The next look learns the answer.
void CaptureFollower::askAbout(QStringList refused) {
    refused.removeIf([this](const QString& file) { return asked_.contains(file); });
    asked_ += refused;
    if (!refused.isEmpty())
        grants_.ask({}, refused, [](bool /*isAllowed*/) {});
}

} // namespace orrery
