#pragma once

#include "engine/physics/backends/builtin/dynamics/state.h"

namespace orrery::builtin {

/// The groups of dynamic bodies that touch or are joined. Each wakes and sleeps as one.
class Islands {
public:
    explicit Islands(const State& state);

    /// Whether the body touches anything, or is joined to it.
    bool isHeld(Index body) const { return isHeld_[roots_[body]]; }
    /// Wakes each island in which anything moves, or which a moving body or a motor disturbs.
    void rouse(State& state) const;
    /// After a step: puts those to sleep that have been still for long enough.
    void lull(State& state) const;

private:
    Index rootOf(Index body);

    std::vector<Index> roots_; // By body.
    std::vector<bool> isHeld_; // These two are by root.
    std::vector<bool> isStirred_;
};

} // namespace orrery::builtin
