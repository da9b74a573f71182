#pragma once

#include "editor/document.h"
#include "engine/sweep/goal_seek.h"
#include "viewer/background_jobs.h"

#include <QColor>

namespace orrery {

/// The latest sweep of a window: its trials as they come in, and which of them and of their results is looked at.
class SweepSession : public QObject {
    Q_OBJECT
public:
    static constexpr std::size_t mostWindowTrials = 10'000;

    /// One number of each trial.
    struct Readout {
        std::size_t measure = 0;
        std::optional<std::size_t> component;
        QString name;
    };

    SweepSession(Document& document, BackgroundJobs& jobs);

    Workspace& workspace() const { return document_.workspace(); }

    /// One that is refused leaves the earlier trials as they are.
    Status start(SweepRequest request);
    /// The trials so far stay.
    void cancel();
    void clear();
    bool isRunning() const { return inbox_ != nullptr; }

    /// Null before the first.
    const Sweep* sweep() const { return sweep_.get(); }
    /// In order of index, from 0.
    const std::vector<SweepTrial>& trials() const { return trials_; }
    const std::optional<GoalOutcome>& outcome() const { return outcome_; }
    /// Whether the scene differs from that of the trials in more than what they vary.
    bool isStale() const { return isStale_; }

    const std::vector<Readout>& readouts() const { return readouts_; }
    std::size_t shownReadout() const { return shown_; }
    void showReadout(std::size_t readout);
    /// These three are of that readout. The range is empty, with its ends reversed, while no trial has a number.
    std::optional<double> resultOf(const SweepTrial& trial) const;
    const Range& resultRange() const { return range_; }
    QColor colorOf(const SweepTrial& trial) const;

    bool showsGhosts() const { return showsGhosts_; }
    void setShowsGhosts(bool shows);

    /// The one that was applied last, or that Goal Seek has found.
    std::optional<std::size_t> current() const { return current_; }
    /// Gives the scene the trial's values, as one step.
    void apply(std::size_t trial);

signals:
    /// Around the moment at which the trials go.
    void aboutToRestart();
    void restarted();
    void changed();

private:
    struct Inbox;

    void restart(std::shared_ptr<const Sweep> sweep);
    void collect();
    void addReadouts(const SweepTrial& trial);
    void measureRange();
    void checkStaleness();

    Document& document_;
    BackgroundJobs& jobs_;
    QTimer collecting_;
    std::shared_ptr<const Sweep> sweep_;
    std::shared_ptr<Inbox> inbox_;
    std::vector<SweepTrial> trials_;
    std::optional<GoalOutcome> outcome_;
    std::vector<Readout> readouts_;
    std::size_t shown_ = 0;
    Range range_;
    std::optional<std::size_t> current_;
    bool isStale_ = false;
    bool showsGhosts_ = true;
};

/// From the least result at 0 to the greatest at 1.
QColor resultColor(double share);
/// Without its path and its attribute's group, for where there is little room.
QString shortNameOf(const std::string& name);

} // namespace orrery
