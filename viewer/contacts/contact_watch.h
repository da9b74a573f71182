#pragma once

#include "engine/analysis/contact_facts.h"
#include "viewer/overlays/contact_feed.h"
#include "viewer/workspace.h"

namespace orrery {

/// The contacts of the selection at the playhead, or those of a pinned pair whatever is selected.
class ContactWatch : public QObject {
    Q_OBJECT

public:
    struct Row : ContactFacts {
        std::size_t world = 0;
    };
    using Pair = std::pair<Path, Path>;
    static constexpr std::size_t mostRows = 500;

    ContactWatch(Workspace& shown, ContactFeed& feed);

    Workspace& workspace() const { return workspace_; }
    /// It has no rows unless it is listed, or a pair is pinned.
    void setListed(bool isListed);

    /// The strongest. Their indices are those of the workspace's playback.
    const std::vector<Row>& rows() const { return rows_; }
    /// These two are of all, not just of those in the rows.
    std::size_t count() const { return count_; }
    double force() const { return force_; }
    /// False while the rows are of a step nearby, or missing.
    bool isCurrent() const { return isCurrent_; }
    /// The point of the chosen pair that is nearest to the one that was chosen, or else the first. -1 without rows.
    int chosenRow() const;
    void choose(const Row& row);

    const std::optional<Pair>& pinned() const { return pinned_; }
    /// The pinned pair, or else that of the chosen row.
    std::optional<Pair> pair() const;
    /// Such as "Crate and Floor".
    std::string nameOf(const Pair& pair) const;
    void setPinned(bool isPinned);
    /// Of the pinned pair, those that the view would follow.
    std::vector<Path> movers() const;

signals:
    void changed();

private:
    void refresh();
    PairTest wantedPairs() const;
    Pair pairOf(const Row& row) const;

    Workspace& workspace_;
    ContactFeed& feed_;
    bool isListed_ = false;
    std::vector<Row> rows_;
    std::size_t count_ = 0;
    double force_ = 0;
    bool isCurrent_ = true;
    Pair chosen_;
    Vec3 chosenPoint_{0};
    std::optional<Pair> pinned_;
};

} // namespace orrery
