#pragma once

#include "engine/physics/contacts/meetings.h"
#include "engine/physics/contacts/patch.h"

namespace orrery::rigid {

/// Up to four points of contact between two bodies, with one normal.
struct Manifold {
    struct Point {
        Vec3 armA{0}; // From each centre of mass.
        Vec3 armB{0};
        Vec3 drift{0};
        double gap = 0; // At the start and the end of the substep.
        double endGap = 0;
        double force = 0; // In the last substep. The next starts from it.
        double blow = 0;  // The impulse of impacts in this substep.
        double total = 0; // The impulse of this step so far.
    };

    Vec3 normal{0};  // From the second body towards the first.
    Vec3 centreB{0}; // When it was found.
    Few<Point, 4> points;
    Vec3 friction{0}; // A force. Its part along the normal stands for the torque against twisting.
    Mat3 frictionAxes{1};
    Vec3 rolling{0};
    double slip = infinity; // The speed at which it slid in the last substep; unknown at first.
    bool isOver = false;    // The bodies have parted within this step, and it only reports their impulse.
};

/// How the surface of a body moves within a step because its shape changes.
class Morph {
public:
    /// Both colliders have as many parts. The frames are turned by `tilt`.
    Morph(const Collider& from, const Collider& to, const Quat& tilt, double seconds);

    Vec3 velocityAt(const Basis& frame, std::uint32_t part, const Vec3& point) const;
    double topSpeed() const { return topSpeed_; }

private:
    std::vector<Basis> flows_; // By part: from a point to its velocity.
    double topSpeed_ = 0;
};

/// One of the two bodies of a manifold, at the start of a substep.
struct Party {
    Vec3 centre{0};
    const Basis& frame;
    const Morph* morph = nullptr;
};

/// Turns meetings into manifolds. It keeps its lists between calls.
class ManifoldMaker {
public:
    /// `elapsed` counts from the start of the step.
    void make(std::span<const Meeting> meetings, const Party& a, const Party& b, double size, double elapsed,
              std::vector<Manifold>& manifolds);

private:
    struct Area {
        Vec3 normal{0};
        std::vector<Spot> spots;
    };

    void findSpots(const Meeting& meeting, double size);
    void addArea(const Vec3& normal);

    std::vector<Spot> spots_;
    std::vector<Area> areas_; // Those past `areaCount_` are kept for their memory.
    std::size_t areaCount_ = 0;
};

/// Passes the forces of old manifolds on to the new ones, and within a step their impulses too.
void inherit(std::vector<Manifold>& manifolds, std::span<const Manifold> old, bool isSameStep);

} // namespace orrery::rigid
