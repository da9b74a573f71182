#pragma once

#include "engine/why/trials.h"
#include "viewer/progress_notice.h"
#include "viewer/workspace.h"

namespace orrery {

/// The question why a body moves, and its answer as that comes in from a worker: first the chain, and then the trials.
class Inquiry : public QObject {
    Q_OBJECT
public:
    enum class Phase : std::uint8_t { Unasked, Tracing, Testing, Answered, Cancelled, Outdated, Refused };

    Inquiry(Workspace& workspace, Notices& notices);

    void ask(const Path& node, double time);
    void askAgain() { ask(Path(node_), time_); }
    void dismiss();

    Workspace& workspace() const { return workspace_; }
    Phase phase() const { return phase_; }
    /// Null until the chain is known, and once an edit has changed its world.
    const Explanation* explanation() const { return explanation_ ? &*explanation_ : nullptr; }
    std::span<const Trial> trials() const { return trials_; }
    const std::string& refusal() const { return refusal_; }
    /// The link that the user has gone to, or -1.
    int currentLink() const { return currentLink_; }
    void choose(int link);

signals:
    void changed();
    /// The chain has just become known.
    void traced();
    void linkChosen(int link);

private:
    void test(const std::shared_ptr<const Playback>& playback);
    void enter(Phase phase);
    void followEdit();

    Workspace& workspace_;
    Phase phase_ = Phase::Unasked;
    Path node_;
    double time_ = 0;
    WorldId world_;
    Digest key_; // Of that world, when it was asked.
    std::optional<Explanation> explanation_;
    std::vector<Trial> trials_;
    std::string refusal_;
    int currentLink_ = -1;
    Worker worker_;
    ProgressNotice notice_;
};

} // namespace orrery
