#pragma once

#include "editor/capture/capture_follower.h"

#include <QToolButton>

namespace orrery {

class FootageReader;
class Notices;

/// Says in the status bar that a capture is live, cut short, damaged or missing, and once in a notice why. It shows how
/// far a large one has been read. A click goes to the capture's end.
class CaptureStatus : public QToolButton {
public:
    static constexpr auto topic = "capture";
    static constexpr auto progressTopic = "indexing";

    /// `isRecording` knows the files that are live however long their programs pause.
    CaptureStatus(Workspace& workspace, CaptureFollower& follower, Notices& notices,
                  std::function<bool(const QString&)> isRecording);

private:
    /// The last is the most urgent.
    enum class State : std::uint8_t { Whole, Reading, CutShort, Unfollowed, Missing, Damaged, Live };
    /// What has been said of one recording.
    struct Told {
        std::weak_ptr<FootageReader> reader;
        bool ofOmissions = false;
        bool ofCut = false;
        bool ofDamage = false;
    };

    State stateOf(const Node& top) const;
    QString explanationOf(const Node& top, State state) const;
    void refresh();
    void tellOnce(const Node& top, State state);
    void showProgress(const Node* top);

    Workspace& workspace_;
    CaptureFollower& follower_;
    Notices& notices_;
    std::function<bool(const QString&)> isRecording_;
    std::map<NodeId, Told> told_;
    NodeId shownTop_ = noNode;
    State shown_ = State::Whole;
};

} // namespace orrery
