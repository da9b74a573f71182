#pragma once

#include "engine/core/range.h"
#include "engine/timeline/timeline.h"

#include <algorithm>

namespace orrery {

/// Degrees or metres, for each axis of a mechanism.
using JointValues = std::vector<double>;

/// Bodies that joints link, as a tree that grows from its base.
struct Mechanism {
    struct Link {
        std::size_t body = 0;         // An occurrence.
        std::size_t parent = noIndex; // An earlier link. None for the world.
        std::size_t joint = noIndex;  // The occurrence that holds it to its parent.
        std::size_t axis = noIndex;   // If that joint is axial.
        bool isReversed = false;      // It is the joint's `b`.
    };

    /// A hinge, a wheel, a slider or a spring.
    struct Axis {
        std::size_t joint = 0;      // An occurrence.
        std::size_t link = noIndex; // None if it closes a loop.
        bool slides = false;
        bool isDrivable = false;
        double start = 0;
        double bias = 0;                   // What `start` has besides `joint.angle` or `joint.travel`.
        Range limits{-infinity, infinity}; // Narrowed by those of its followers.
        std::size_t leader = noIndex;      // The axis at the head of its gear train.
        double ratio = 1;
        double offset = 0;

        bool isLimited() const { return limits.max != infinity; }
        double clamped(double value) const { return std::clamp(value, limits.min, limits.max); }
        /// Whether a pose at that time has a say in it. After the start, only a servo can move a joint.
        bool isPosableAt(double time) const {
            return leader == noIndex && link != noIndex && (isDrivable || time == 0);
        }
        bool takesTargets() const { return leader == noIndex && isDrivable; }
    };

    std::shared_ptr<const Timeline> timeline;
    std::vector<Link> links;           // Depth first. The first is the base.
    std::vector<Axis> axes;            // In the order of their links.
    std::vector<std::size_t> joints;   // All of them, as occurrences in order.
    std::vector<std::size_t> moorings; // Those that weld it to the world or to scenery.
    bool hangsFromWorld = false;       // By a joint that moves.

    const Scene& scene() const { return timeline->scene(); }
    const Node& nodeAt(std::size_t occurrence) const { return *timeline->occurrences()[occurrence].node; }
    const Node& jointOf(std::size_t axis) const { return nodeAt(axes[axis].joint); }
    /// That of the model that it came in, or else of its base.
    std::string name() const;
    /// The link that an occurrence is or lies below, or `noIndex`.
    std::size_t linkAround(std::size_t occurrence) const;
    /// The axis that a joint is, or that moves a link. `noIndex` if there is none.
    std::size_t axisAt(std::size_t occurrence) const;
    /// With each follower where its leader puts it.
    JointValues geared(JointValues values) const;
};

/// In order of their first bodies.
std::vector<Mechanism> mechanismsOf(const std::shared_ptr<const Timeline>& timeline);
/// The one that an occurrence is a joint, a link or a part of, or else the first below it. Null if there is none.
const Mechanism* mechanismAround(std::span<const Mechanism> mechanisms, std::size_t occurrence);

} // namespace orrery
