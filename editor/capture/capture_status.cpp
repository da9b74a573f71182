#include "editor/capture/capture_status.h"

#include "editor/files/read_warnings.h"
#include "engine/capture/capture_scene.h"
#include "engine/core/text.h"
#include "engine/footage/footage.h"
#include "engine/scene/attributes/capture.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/widgets.h"

#include <QFileInfo>
#include <QLocale>

namespace orrery {
namespace {

QString fileNameOf(const Node& top) {
    return QFileInfo(ModelSource::of(top).file).fileName();
}

/// Without what they say of its end.
Warnings omissionsOf(Footage footage) {
    footage.ending = Footage::Ending::Closed;
    return warningsAbout(footage);
}

} // namespace

CaptureStatus::CaptureStatus(Workspace& workspace, CaptureFollower& follower, Notices& notices,
                             std::function<bool(const QString&)> isRecording)
    : workspace_(workspace), follower_(follower), notices_(notices), isRecording_(std::move(isRecording)) {
    setObjectName("captureStatus");
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setIconSize({12, 12});
    setFocusPolicy(Qt::NoFocus);
    hide();
    connect(&follower, &CaptureFollower::looked, this, &CaptureStatus::refresh);
    connect(&workspace, &Workspace::sceneReplaced, this, [this] { notices_.withdraw(topic); });
    connect(this, &QToolButton::clicked, this, [this] {
        workspace_.playhead().setPlaying(false);
        if (const Node* top = workspace_.scene().find(shownTop_))
            workspace_.playhead().seek(top->get(attr::captureLength));
    });
}

CaptureStatus::State CaptureStatus::stateOf(const Node& top) const {
    if (follower_.failureOf(top.id))
        return top.footage ? State::Unfollowed : State::Missing;
    if (!top.footage)
        return State::Whole;
    switch (top.footage->ending) {
    case Footage::Ending::Unread: return State::Reading;
    case Footage::Ending::Stopped: return State::Damaged;
    case Footage::Ending::Closed: return State::Whole;
    case Footage::Ending::Open: break;
    }
    return follower_.isBeingWritten(top.id) || isRecording_(ModelSource::of(top).file) ? State::Live : State::CutShort;
}

QString CaptureStatus::explanationOf(const Node& top, State state) const {
    const QString name = "“" + fileNameOf(top) + "”";
    const QString end = toQt(formatNumber(top.get(attr::captureLength)));
    switch (state) {
    case State::Live: return name + " is still being written. Click to follow its end.";
    case State::CutShort:
        return QString("%1 is cut short at %2 s. Its program was killed or is paused, and every whole step is here.")
            .arg(name, end);
    case State::Damaged:
        return QString("%1 can be read only as far as %2 s. ").arg(name, end) + toSentence(top.footage->obstacle);
    case State::Unfollowed:
        return name + " has changed, and is shown as it was. " + readingSentence(follower_.failureOf(top.id)->message);
    case State::Missing:
        return name + " cannot be opened, so nothing in it moves. " +
               readingSentence(follower_.failureOf(top.id)->message);
    case State::Whole:
    case State::Reading: break;
    }
    return {};
}

void CaptureStatus::refresh() {
    std::erase_if(told_, [this](const auto& entry) { return !follower_.tops().contains(entry.first); });
    State urgent = State::Whole;
    const Node* reading = nullptr;
    for (const NodeId id : follower_.tops()) {
        const Node& top = workspace_.scene().node(id);
        const State state = stateOf(top);
        if (state == State::Reading)
            reading = &top;
        else if (top.footage)
            tellOnce(top, state);
        if (state > urgent) {
            urgent = state;
            shownTop_ = id;
        }
    }
    showProgress(reading);
    setVisible(urgent > State::Reading);
    if (urgent > State::Reading)
        setToolTip(plainTip(explanationOf(workspace_.scene().node(shownTop_), urgent)));
    if (std::exchange(shown_, urgent) == urgent)
        return;
    setText(std::array{"", "", "Cut short", "Not followed", "Capture missing", "Damaged",
                       "Live"}[static_cast<std::size_t>(urgent)]);
    setTone(*this, urgent == State::Live ? "error" : "warning");
    setIcon(urgent == State::Live ? orrery::icon("capture", theme().error) : orrery::icon("warning", theme().keyed));
}

void CaptureStatus::tellOnce(const Node& top, State state) {
    Told& told = told_[top.id];
    if (told.reader.lock() != top.footage->reader)
        told = {top.footage->reader};
    QStringList lines;
    // One that was seen live has ended before the user's eyes.
    if ((state == State::Live || state == State::CutShort) && !std::exchange(told.ofCut, true) && state != State::Live)
        lines << explanationOf(top, state);
    if (state == State::Damaged && !std::exchange(told.ofDamage, true))
        lines << explanationOf(top, state);
    const Warnings omissions = told.ofOmissions ? Warnings() : omissionsOf(*top.footage);
    told.ofOmissions |= !omissions.empty();
    for (const std::string& omission : omissions)
        lines << toSentence(omission);
    const bool isMild = state != State::Damaged && omissions.empty();
    if (!lines.isEmpty())
        notices_.post(topic, {.kind = isMild ? Notice::Kind::Information : Notice::Kind::Warning,
                              .text = lines.join('\n'),
                              .fades = isMild});
}

void CaptureStatus::showProgress(const Node* top) {
    if (!top)
        return notices_.withdraw(progressTopic);
    const QString title = "Indexing " + fileNameOf(*top) + "…";
    if (notices_.textOf(progressTopic) != title)
        notices_.post(progressTopic, {.text = title, .showsProgress = true});
    const auto sizeOf = [](std::uint64_t bytes) {
        return QLocale::c().formattedDataSize(static_cast<qint64>(bytes), 1, QLocale::DataSizeSIFormat);
    };
    const Footage& footage = *top->footage;
    notices_.setProgress(progressTopic, static_cast<double>(footage.bytesRead) / static_cast<double>(footage.fileSize),
                         sizeOf(footage.bytesRead) + " of " + sizeOf(footage.fileSize));
}

} // namespace orrery
