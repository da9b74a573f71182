#include "engine/timeline/joint_posing.h"

#include "engine/scene/joint_kinds.h"
#include "engine/timeline/linkage.h"

#include <algorithm>
#include <array>
#include <deque>
#include <ranges>
#include <set>
#include <unordered_map>

namespace orrery {
namespace {

/// Spreads rigid moves from what is fixed, through the joints. It works below each physics root apart, so that moving
/// a root changes no bit.
class JointPoser {
public:
    explicit JointPoser(const Timeline& timeline) : occurrences_(timeline.occurrences()), joints_(jointsOf(timeline)) {
        starts_ = startsOf(occurrences_, joints_);
        for (std::size_t number = 0; number < joints_.size(); ++number) {
            if (const JointEnds& ends = joints_[number]; holds(ends)) {
                jointsAt_[ends.a].push_back(number);
                jointsAt_[ends.b].push_back(number);
                if (!held_.insert(ends.a).second)
                    seconds_.insert(number);
            }
        }
    }

    std::vector<Shift> shifts() && {
        spreadFrom(noIndex);
        const auto spreadFromAll = [&](const auto& isSeed) {
            for (const std::size_t body : jointsAt_ | std::views::keys)
                if (!moves_.contains(body) && isSeed(body))
                    spreadFrom(body);
        };
        spreadFromAll([&](std::size_t body) { return !held_.contains(body) && !isDynamic(body); });
        spreadFromAll([&](std::size_t body) { return !held_.contains(body); });
        spreadFromAll([](std::size_t /*body*/) { return true; });
        for (const JointEnds& ends : joints_)
            if (holds(ends))
                moves_[ends.joint] = moves_.at(ends.b);

        std::vector<Shift> shifts;
        for (const auto& [index, move] : moves_) {
            if (index == noIndex || move == moveAbove(index))
                continue;
            const Pose own = placementOf(index).pose;
            const Pose shift = own.inverse() * moveAbove(index).inverse() * move * own;
            shifts.push_back({index, {shift.position, normalize(shift.rotation)}});
        }
        return shifts;
    }

private:
    bool isDynamic(std::size_t body) const { return occurrences_[body].node->isEver(BodyType::Dynamic); }

    bool holds(const JointEnds& ends) const {
        if (ends.a == noIndex || ends.a == ends.b)
            return false;
        const Occurrence& a = occurrences_[ends.a];
        const bool isToWorld = occurrences_[ends.joint].node->get(attr::jointB) == noNode;
        return occurrences_[ends.joint].rootFor(a.isFlat) == a.physicsRoot &&
               (isToWorld || (ends.b != noIndex && occurrences_[ends.b].physicsRoot == a.physicsRoot));
    }

    /// At the start, in the frame of the nearest physics root, and before any posing.
    const Placement& placementOf(std::size_t index) {
        std::vector<std::size_t> missing;
        for (std::size_t above = index; !placements_.contains(above); above = occurrences_[above].parent)
            missing.push_back(above);
        for (const std::size_t step : missing | std::views::reverse) {
            const Node& node = *occurrences_[step].node;
            const Placement placement = placements_.at(occurrences_[step].parent).child(transformAt(node, 0.0));
            placements_.emplace(step, node.isPhysicsRoot() ? Placement{.stretch = placement.stretch} : placement);
        }
        return placements_.at(index);
    }

    /// The move that the hierarchy hands down.
    Pose moveAbove(std::size_t index) const {
        for (index = occurrences_[index].parent; index != noIndex && !occurrences_[index].node->isPhysicsRoot();
             index = occurrences_[index].parent)
            if (const auto found = moves_.find(index); found != moves_.end())
                return found->second;
        return {};
    }

    /// A second joint on one body often closes a loop, so it is crossed only if no other way is left.
    void spreadFrom(std::size_t seed) {
        std::array<std::deque<std::pair<std::size_t, std::size_t>>, 2> ways; // Bodies and their joints; seconds apart.
        const auto reach = [&](std::size_t body, const Pose& move) {
            moves_[body] = move;
            for (const std::size_t number : jointsAt_[body])
                ways[seconds_.count(number)].emplace_back(body, number);
        };
        reach(seed, seed == noIndex ? Pose() : moveAbove(seed));
        while (!ways[0].empty() || !ways[1].empty()) {
            auto& queue = ways[0].empty() ? ways[1] : ways[0];
            const auto [body, number] = queue.front();
            queue.pop_front();
            const JointEnds& ends = joints_[number];
            const std::size_t other = body == ends.b ? ends.a : ends.b;
            if (moves_.contains(other))
                continue;
            Pose move = moves_.at(body);
            if (const double start = body == ends.b ? starts_[number] : -starts_[number]; start != 0) {
                const Pose frame = placementOf(ends.joint).pose;
                move = move * frame * poseAtCoordinate(*occurrences_[ends.joint].node, start) * frame.inverse();
                move.rotation = normalize(move.rotation);
            }
            reach(other, move);
        }
    }

    const Occurrences& occurrences_;
    std::vector<JointEnds> joints_;
    std::vector<double> starts_;
    std::map<std::size_t, std::vector<std::size_t>> jointsAt_; // By body.
    std::set<std::size_t> held_;                               // The bodies that are some joint's `a`.
    std::set<std::size_t> seconds_;                            // The joints whose `a` an earlier one holds too.
    std::map<std::size_t, Pose> moves_;
    std::unordered_map<std::size_t, Placement> placements_{{noIndex, {}}};
};

bool hasPosingJoints(const Timeline& timeline) {
    return std::ranges::any_of(timeline.fittings(), [&](std::size_t index) {
        const Node& node = *timeline.occurrences()[index].node;
        return valueAt(node, attr::jointAngle, 0.0) != 0 || valueAt(node, attr::jointTravel, 0.0) != 0 ||
               node.get(attr::jointFollowOffset) != 0;
    });
}

} // namespace

std::vector<Shift> shiftsOf(const Timeline& timeline) {
    return hasPosingJoints(timeline) ? JointPoser(timeline).shifts() : std::vector<Shift>();
}

} // namespace orrery
