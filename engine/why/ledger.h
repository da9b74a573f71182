#pragma once

#include "engine/why/impetus.h"

#include <vector>

namespace orrery {

/// Who gave one body the energy of its motion. What comes in mixes with what it has, and losses come out of all shares
/// alike. Gravity only lends, and adds to what is there: so a domino falls because it was knocked.
class Ledger {
public:
    /// It continues a like one that acted at or after `recentStep`.
    void credit(const Impetus& impetus, double energy, std::int64_t recentStep);
    /// To the greatest share.
    void reinforce(double energy);
    /// Ends a step in which the body has risen by so much energy.
    void close(double kinetic, double rise, double seconds);
    /// The body has come to rest, so its former speed no longer outweighs what comes next.
    void forgetEnergy() { height_ = peak_ = 0; }
    void clear() { *this = {}; }

    /// With the greatest share. Null if there is none.
    const std::shared_ptr<Impetus>& main() const;
    /// What a new credit is weighed against.
    double energy() const { return std::max(kinetic_ + height_, peak_ / 20) + inflow_; }
    /// In this step.
    double inflow() const { return inflow_; }

private:
    struct Share {
        std::shared_ptr<Impetus> impetus;
        double weight = 0;
    };

    /// Makes room for the energy, and gives its weight.
    double dilute(double energy);

    std::vector<Share> shares_;
    double kinetic_ = 0;
    double height_ = 0; // The energy that it has climbed by, and has not got back.
    double peak_ = 0;   // Of the two together. It fades, and keeps the last stirrings of a motion from claiming it.
    double inflow_ = 0;
};

} // namespace orrery
