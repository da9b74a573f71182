#pragma once

#include "engine/physics/contacts/meetings.h"
#include "engine/physics/contacts/morph.h"
#include "engine/physics/contacts/patch.h"

namespace orrery::rigid {

/// Up to four points of contact between two bodies, with one normal.
struct Manifold {
    struct Point {
        Vec3 armA; // From each centre of mass.
        Vec3 armB;
        double gap; // At the start and the end of the substep.
        double endGap;
        double force; // In the last substep. The next starts from it.
        double blow;  // The impulse of impacts in this substep.
        double total; // The impulse of this step so far.
        Vec3 drift;
    };

    /// Leaves the unused points unwritten.
    Manifold(const Vec3& facing, const Vec3& centre) : normal(facing), centreB(centre) {}

    bool isOver = false; // The bodies have parted within this step, and it only reports their impulse.
    Vec3 normal;         // From the second body towards the first.
    Vec3 centreB;        // When it was found.
    Few<Point, 4> points;
    Vec3 friction{0}; // A force. Its part along the normal stands for the torque against twisting.
    Mat3 frictionAxes{1};
    Vec3 rolling{0};
    double slip = infinity; // The speed at which it slid in the last substep; unknown at first.
};

/// Manifolds lie apart in memory, so a loop asks for each a few turns before it comes to it.
inline void prefetch(const Manifold* manifold) {
    for (std::size_t line = 0; manifold && line < sizeof(Manifold); line += 64)
        __builtin_prefetch(reinterpret_cast<const char*>(manifold) + line);
}

inline constexpr std::size_t prefetchAhead = 3;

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
