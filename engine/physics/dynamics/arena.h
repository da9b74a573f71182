#pragma once

#include "engine/physics/dynamics/rigid_joint.h"

namespace orrery::rigid {

/// A body while its group takes a step. Only a dynamic one is changed by an island.
struct Mover {
    const RigidBody* body = nullptr;
    const Build* build = nullptr;
    Vec3 gravity{0};
    Rest rest;
    Motion motion; // Its place at the start of the substep, and its velocity through it.
    Motion end;    // What that leads to.
    Basis frame;   // Of its shape, at the start.

    Twist offset;           // Travel and turn that its velocity does not account for, as when it changed on the way.
    Vec3 fall{0};           // The gravity that it takes substep by substep in flight.
    bool hasFallen = false; // It is in flight, and its velocity has the gravity in it that it moves with.
    bool isHeld = false;    // By a contact or a joint, in this substep.
    double noise = 0;       // How wrong the solver may have left its speed.
    Index slot = 0;         // In the problem that is being solved.

    bool isDynamic() const { return build->isDynamic(); }
    bool moves() const { return isDynamic() ? !rest.isAsleep : body->moves(); }
    Inertia inertia() const { return build->inertia.raisedTo(motion.leastMoments); }
    /// Its velocity if nothing can change that, and otherwise none.
    Twist driven() const { return isDynamic() ? Twist() : motion.velocity; }
    /// Its travel and turn in a substep.
    Twist course(double seconds) const {
        return {motion.velocity.linear * seconds + offset.linear, motion.velocity.angular * seconds + offset.angular};
    }
    /// Sets its end.
    void moveAt(const Twist& velocity, double seconds);
};

/// A manifold between two movers.
struct Touching {
    Manifold* manifold = nullptr;
    Index a = 0;
    Index b = 0;
    double size = 1; // The thickness of the thinner.
};

/// A joint between two movers.
struct Tie {
    struct Purpose {
        std::uint8_t axis = 0;
        RigidJoint::Role role = RigidJoint::Role::Hold;
        double speed = 0; // Of its row, if the bodies moved in straight lines.
    };

    RigidJoint joint;
    Index a = 0;
    Index b = 0;
    Index leader = nobody; // The tie that it is geared to.

    // These are for one substep.
    Coordinates start{};
    Few<Purpose, 44> rows;
    double limbFriction = 0; // The most torque with which it resists turning.
    Coordinates approach{};  // The speed at which each rigid servo closes in on its target.
    JointImpulse impulse;
};

/// Movers that touch or are joined. They are solved together, and sleep and wake together.
struct Island {
    std::span<const Index> movers; // The dynamic ones.
    std::span<const Index> contacts;
    std::span<const Index> ties;
};

/// A group of bodies in one substep.
struct Arena {
    std::vector<Mover> movers;
    std::vector<Touching> contacts;
    std::vector<Tie> ties;
    double seconds = 0;
    double elapsed = 0; // Of the step, before it.
    double stepSeconds = 0;
    std::int64_t step = 0;
    int iterations = 1;
    bool isFlat = false;

    /// One of its two that is dynamic.
    Index movedBy(const Tie& tie) const { return movers[tie.a].isDynamic() ? tie.a : tie.b; }
    /// For a loop that is at this place in a list of contacts.
    void prefetchAfter(std::span<const Index> list, std::size_t place) const {
        if (place + prefetchAhead < list.size())
            prefetch(contacts[list[place + prefetchAhead]].manifold);
    }
};

inline void Mover::moveAt(const Twist& velocity, double seconds) {
    end = {{motion.place.position + velocity.linear * seconds + offset.linear, motion.place.rotation},
           velocity,
           motion.leastMoments};
    inertia().turn(end.place.rotation, end.velocity.angular, seconds);
    if (offset.angular != Vec3(0))
        end.place.rotation = normalize(rotationBy(offset.angular) * end.place.rotation);
}

} // namespace orrery::rigid
