#pragma once

#include "engine/playback/playback.h"

namespace orrery::shrinking {

/// Which bodies touched or were joined up to a time, from a recording. Bodies are given as occurrences. A *mover* is
/// one that physics moves, and the rest are *scenery*, through which nothing is passed on.
class Ties {
public:
    using Bodies = std::vector<std::size_t>;

    Ties(std::shared_ptr<const Playback> playback, double until);

    const Occurrences& occurrences() const { return playback_->occurrences(); }
    const Bodies& movers() const { return movers_; }
    const Bodies& scenery() const { return scenery_; }
    /// The body that the node is or lies in, or those that it joins.
    Bodies bodiesAt(const Path& path) const;

    /// The movers that could have changed the course of these bodies, by the number of ties in between. The first
    /// ring is the bodies themselves.
    std::vector<Bodies> ringsAround(const Bodies& bodies) const;
    /// These bodies, and those that a chain of joints or parents leads to.
    Bodies assemblyOf(const Bodies& bodies) const;
    /// The movers, in groups that never meet.
    std::vector<Bodies> islands() const;
    Bodies sceneryTouchedBy(std::size_t body) const;
    /// The solid scenery that its origin went through. Slow.
    Bodies sceneryCrossedBy(std::size_t body) const;

private:
    struct Tie {
        std::size_t other = 0;
        double begin = 0;
        double end = infinity;
        bool isContact = false;
    };

    bool moves(std::size_t body) const { return occurrences()[body].node->isSimulated(); }
    std::size_t bodyAround(std::size_t occurrence) const;
    void tie(std::size_t body, const Tie& to);
    void addContacts(const PlayedWorld& world);
    /// Adds what is reached to `isTaken`, and passes over what is in it.
    Bodies spread(Bodies bodies, bool overContacts, std::vector<bool>& isTaken) const;

    std::shared_ptr<const Playback> playback_;
    double until_;
    Bodies movers_;
    Bodies scenery_;
    std::vector<std::vector<Tie>> ties_; // By occurrence.
};

} // namespace orrery::shrinking
