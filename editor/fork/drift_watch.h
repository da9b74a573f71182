#pragma once

#include "editor/fork/ghost_file.h"
#include "engine/capture/compare/drift.h"

namespace orrery {

/// Compares the scene with its ghost in the background, and again after each edit that physics feels.
class DriftWatch : public QObject {
    Q_OBJECT
public:
    static constexpr auto topic = "drift";

    DriftWatch(Workspace& workspace, GhostFile& ghost, Notices& notices);

    /// As far as it has come. It may be of an earlier state of the scene. Null without a ghost.
    const DriftReport* drift() const { return drift_ ? &*drift_ : nullptr; }
    /// Why there is none, if there is a ghost.
    const QString& problem() const { return problem_; }
    /// Those of the scene as it was forked or opened, once its physics has been edited.
    std::span<const DriftReport::Sample> unedited() const;
    /// What the timeline marks. A fork is made to be added to, so there it is the first body of both that strays.
    std::optional<DriftReport::Difference> mark() const;

    /// Goes to the mark, and selects its body.
    void showMark();
    /// The user waits for the next comparison: it shows its progress, and then its outcome.
    void announceNext();

signals:
    void changed();

private:
    /// All that a drift depends on, besides the ghost.
    struct Inputs {
        std::vector<Digest> worlds;
        double start = 0;
        double duration = 0;

        bool operator==(const Inputs&) const = default;
    };
    struct Mailbox;

    Inputs inputs() const;
    void followGhost();
    void followScene();
    void start();
    void collect();
    void finish(const Result<DriftReport>& result);
    void announce();
    void cancel();

    Workspace& workspace_;
    GhostFile& ghost_;
    Notices& notices_;
    Inputs measured_;
    Inputs original_;
    std::optional<DriftReport> drift_;
    std::vector<DriftReport::Sample> unedited_;
    QString problem_;
    bool announces_ = false;
    std::shared_ptr<Mailbox> mailbox_;
    QTimer polling_;
    Worker worker_;
    ProgressNotice notice_;
};

} // namespace orrery
