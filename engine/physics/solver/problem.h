#pragma once

#include "engine/physics/solver/buckets.h"
#include "engine/physics/solver/vectors.h"

namespace orrery::rigid {

/// The velocities of a rigid body: along and about its centre of mass.
struct Twist {
    Vec3 linear{0};
    Vec3 angular{0};
};

/// A body as solvers see it. Nothing moves it along or about a locked axis of the world.
struct Mobile {
    Twist free; // If no row acted on it.
    Twist solved;
    double mass = 0; // Zero for the ground.
    Vec3 inverseMass{0};
    Mat3 inertia{1}; // The rows and columns of locked axes are those of the identity.
    Mat3 inverseInertia{0};
    Vec3 centre{0};
    double reach = 1;
};

/// It finds the impulse, within its bounds, for which its own speed is `speed` less `softness` times the impulse.
struct Row {
    Vec3 along{0}; // For the first body, and the opposite for the second.
    Vec3 aboutA{0};
    Vec3 aboutB{0};
    double speed = 0;
    double softness = 0;
    double least = -infinity;
    double most = infinity;
    double impulse = 0; // A guess at first.

    double speedOf(const Twist& a, const Twist& b) const {
        return dot(along, a.linear - b.linear) + dot(aboutA, a.angular) + dot(aboutB, b.angular);
    }
};

/// What an impulse of 1 in a row does.
struct Response {
    Vec3 turnA;
    Vec3 turnB;
    double mobility; // The change of the row's own speed. Zero if locks leave it nothing to move.

    Response(const Row& row, const Mobile& a, const Mobile& b)
        : turnA(a.inverseInertia * row.aboutA), turnB(b.inverseInertia * row.aboutB),
          mobility(dot(row.along * row.along, a.inverseMass + b.inverseMass) + dot(row.aboutA, turnA) +
                   dot(row.aboutB, turnB)) {
        if (!(mobility * (a.mass + b.mass) * (1 + a.reach * a.reach + b.reach * b.reach) > 1e-14))
            mobility = 0;
    }
};

/// The rows between two bodies. In a contact the first few push, and the bounds of the others are factors of the sum
/// of their impulses, which is the load.
struct Block {
    Index a = 0;
    Index b = 0;
    Index first = 0;
    Index pushes = 0; // None in a joint.
    Index count = 0;
};

/// Two more bodies that a row of a joint acts on. Its own speed includes that of `lead`.
struct Gear {
    Index row = 0;
    Index a = 0;
    Index b = 0;
    Row lead;
};

/// The impulses that some bodies exchange in one substep.
struct Problem {
    std::vector<Mobile> bodies; // The first is the ground: all that rows cannot move. Its motion is in their speeds.
    std::vector<Block> blocks;
    std::vector<Row> rows;
    std::vector<Gear> gears;

    std::span<Row> rowsOf(const Block& block) { return std::span(rows).subspan(block.first, block.count); }
    std::span<const Row> rowsOf(const Block& block) const { return std::span(rows).subspan(block.first, block.count); }
};

} // namespace orrery::rigid
