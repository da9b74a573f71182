#pragma once

#include "engine/physics/dynamics/engine.h"
#include "engine/physics/dynamics/rigid_body.h"

#include <functional>

namespace orrery::rigid {

/// Two bodies that are near each other and may collide.
struct Pair {
    Index low = 0;
    Index high = 0;
    std::vector<Manifold> manifolds; // At the end of the last step.
    std::vector<Manifold> next;      // Those of this step, if it `hasNext`.
    bool isHighFirst = false;        // In its manifolds.
    bool hasNext = false;
    bool isNear = false; // In this step.

    std::pair<Index, Index> key() const { return {low, high}; }
    std::pair<Index, Index> inOrder() const { return isHighFirst ? std::pair(high, low) : key(); }
};

/// Keeps the list of pairs, in order. Which of those that are not near it holds depends on the past, and nothing else
/// does.
class Pairs {
public:
    using Filter = std::function<bool(Index, Index)>;

    Pairs(const Engine& engine, std::vector<Pair> known)
        : broadphase_(engine.makeBroadphase()), list_(std::move(known)) {}

    std::span<Pair> all() { return list_; }
    std::span<const Pair> all() const { return list_; }
    /// Null if it is not listed.
    Pair* find(Index a, Index b);

    /// The space that a body may take up in this step. It expects to go about `pace` further in the next.
    void setBounds(Index body, const Bounds& bounds, double pace);
    const Bounds& boundsOf(Index body) const { return bounds_[body]; }
    void remove(Index body);
    /// After bounds have been set. The filter's answer must stay the same while both bodies exist.
    void update(const Filter& mayCollide);

private:
    std::unique_ptr<Broadphase> broadphase_;
    std::vector<Pair> list_;
    std::vector<Pair> merged_;
    std::vector<Bounds> bounds_; // These two are by body.
    std::vector<Bounds> rooms_;  // Around the bounds, so that the broadphase seldom changes.
    std::vector<Index> moved_;   // To a new room.
    std::vector<std::vector<Index>> found_;
    std::vector<std::pair<Index, Index>> keys_;
};

inline bool contains(const Bounds& outer, const Bounds& inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

} // namespace orrery::rigid
