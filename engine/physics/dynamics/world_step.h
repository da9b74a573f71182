#pragma once

#include "engine/physics/dynamics/group_step.h"

namespace orrery::rigid {

/// Takes a world through a step: it finds which bodies may meet, and has each such group go on its own.
class WorldStep {
public:
    WorldStep(const Engine& engine, WorldState& state, Pairs& pairs) : engine_(engine), state_(state), pairs_(pairs) {}

    void run();

private:
    struct Flags {
        bool isDynamic = false;
        bool isRestless = false;
        bool isBounded = false; // Its bounds are those of where it rests.
    };
    /// The space that a body is expected to cover in the step.
    struct Sweep {
        Bounds bounds;
        double pace = 0;
        bool isSound = false;
    };

    struct Link {
        Index low = 0;
        Index high = 0;
        bool isNear = false;
        bool isNew = false;
    };

    bool isAtRest() const;
    bool mayCollide(Index a, Index b) const;
    /// Returns false at a fault.
    bool boundBodies();
    Sweep sweepOf(const RigidBody& body) const;
    void findGroups(bool isFirstRound);
    void runGroups();
    /// Returns whether any body went beyond its bounds.
    bool widenBounds();
    void commit();

    const Engine& engine_;
    WorldState& state_;
    Pairs& pairs_;
    Pool<GroupStep> steps_;
    Pool<GroupStep> largeSteps_;
    Outcomes outcomes_;
    std::vector<Flags> flags_; // These two are by body.
    std::vector<Sweep> sweeps_;
    std::vector<std::pair<Index, Index>> keptApart_;
    std::vector<Link> links_; // By pair.
    std::vector<Index> near_; // The pairs that are.
    Unions unions_;
    std::vector<char> isDue_;    // By body: its group has to be run.
    std::vector<Index> numbers_; // By body: its group, if that is to be run.
    Index groupCount_ = 0;
    Buckets bodies_;
    Buckets couples_;
    Buckets joints_;
};

} // namespace orrery::rigid
