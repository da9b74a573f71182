#pragma once

#include "engine/authoring/posing/kinematics.h"

namespace orrery {

/// Where a point of a link should go.
struct LinkGoal {
    std::size_t link = 0;
    Vec3 grip{0};                 // In the link's frame, without its scale.
    Vec3 position{0};             // In scene space.
    std::optional<Quat> rotation; // Of the link, in scene space.
    /// A unit direction along which a miss counts for little, such as the line of sight to a pointer.
    Vec3 slack{0};
};

struct Reached {
    JointValues values;
    Vec3 position{0}; // Of the grip.
    double miss = 0;  // Metres.
    double twist = 0; // Degrees from the goal's rotation.
};

enum class Search : std::uint8_t {
    Nearby, // The joints move continuously with the goal.
    Wide,   // If that falls short, it starts again from other poses.
};

/// The axes that move a link, and that a pose at that time has a say in.
std::vector<std::size_t> axesMoving(const Mechanism& mechanism, std::size_t link, double time);

/// Changes those axes to come as close to the goal as their limits let it, by damped least squares.
Reached reachFor(const Kinematics& kinematics, const JointValues& from, std::span<const std::size_t> axes,
                 const LinkGoal& goal, Search search = Search::Nearby);

} // namespace orrery
