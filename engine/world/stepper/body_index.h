#pragma once

#include "engine/geometry/bounds_tree.h"
#include "engine/world/stepper/encounters.h"

namespace orrery {

/// Narrows down the bodies that a query, a trigger or a character can meet. It costs nothing until it is asked.
class BodyIndex {
public:
    /// After any number of bodies have changed.
    void forget() { isCurrent_ = false; }
    /// After one has. `before` is the world one step earlier.
    void update(const Arrangement& world, std::span<const Presence> before, std::size_t body);
    /// In order, at least the bodies that exist and whose bounds pass the test, now or before. A 2D one has any depth.
    std::vector<std::size_t> find(const Arrangement& world, std::span<const Presence> before,
                                  const BoundsTest& mayMatter);

private:
    std::optional<BoundsTree> tree_;
    bool isCurrent_ = false;
};

} // namespace orrery
