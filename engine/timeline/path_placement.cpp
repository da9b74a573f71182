#include "engine/timeline/path_placement.h"

#include <algorithm>
#include <ranges>

namespace orrery {

Placement placementAlong(const Occurrences& occurrences, std::size_t occurrence,
                         std::span<const SimulatedPose> simulated,
                         const std::function<Transform(std::size_t)>& transformOf, std::span<const Shift> shifts) {
    std::vector<std::size_t> upwards;
    for (std::size_t index = occurrence; index != noIndex; index = occurrences[index].parent)
        upwards.push_back(index);
    Placement placement;
    std::array<Pose, 2> roots; // 3D and 2D.
    for (const std::size_t index : upwards | std::views::reverse) {
        placement = placement.child(transformOf(index));
        if (const Pose* shift = findShift(shifts, index))
            placement.pose = placement.pose * *shift;
        Pose& root = roots[occurrences[index].isFlat ? 1 : 0];
        const auto body = std::ranges::lower_bound(simulated, index, {}, &SimulatedPose::occurrence);
        if (body != simulated.end() && body->occurrence == index)
            placement.pose = root * body->pose;
        if (occurrences[index].physicsRoot == index)
            root = placement.pose;
    }
    return placement;
}

} // namespace orrery
