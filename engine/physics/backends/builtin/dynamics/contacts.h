#pragma once

#include "engine/physics/backends/builtin/collision/narrowphase.h"
#include "engine/physics/backends/builtin/dynamics/rows.h"

namespace orrery::builtin {

/// Brings a world's manifolds up to date for a step. It keeps its lists between calls.
class ContactFinder {
public:
    /// Pairs in which nothing moves keep the manifolds that they have. The others inherit their multipliers.
    void update(State& state, std::span<const Stance> stances, Index& culprit);

private:
    using Pair = std::pair<Index, Index>;

    void findPairs(const State& state, std::span<const Stance> stances);
    void addManifolds(const State& state, std::span<const Stance> stances, Pair pair, std::span<const Manifold> old);

    Narrowphase narrowphase_;
    std::vector<Box> boxes_;
    std::vector<Fixed> slacks_;
    std::vector<Pair> pairs_;
    std::vector<Manifold> found_;
};

/// Whether nothing forbids the two to collide, joints aside.
bool mayCollide(const State& state, Index a, Index b);
/// Sorted, each with the lower number first.
std::vector<std::pair<Index, Index>> pairsKeptApart(const State& state);
/// With the world's axes, about some origin.
PlacedShape placed(const Body& body, const Mat& axes, const Vec& origin);

} // namespace orrery::builtin
