#include "engine/authoring/posing/mechanism.h"

#include "engine/core/portable_math.h"
#include "engine/plan/body_parts.h"
#include "engine/scene/joint_kinds.h"
#include "engine/scene/sources.h"
#include "engine/timeline/linkage.h"

#include <array>
#include <deque>
#include <ranges>
#include <set>

namespace orrery {
namespace {

double biasOf(const Node& joint) {
    const Quat turn = joint.get(attr::jointStartRotation);
    return isSlidingJoint(joint) ? joint.get(attr::jointStartOffset).z
                                 : std::remainder(2 * portable::atan2Degrees(turn.z, turn.w), 360.0);
}

Range ordered(double first, double second) {
    return {std::min(first, second), std::max(first, second)};
}

/// Those of a wheel joint are its suspension's.
Range limitsOf(const Node& joint) {
    if (!joint.get(attr::jointLimited) || joint.get(attr::jointType) == JointType::Wheel)
        return {-infinity, infinity};
    return ordered(joint.get(axisAttributesOf(joint).least), joint.get(axisAttributesOf(joint).most));
}

/// Grows its trees as `shiftsOf` does, so that a pose moves the bodies that a starting angle would.
class MechanismFinder {
public:
    explicit MechanismFinder(std::shared_ptr<const Timeline> timeline)
        : timeline_(std::move(timeline)), occurrences_(timeline_->occurrences()), joints_(jointsOf(*timeline_)),
          starts_(startsOf(occurrences_, joints_)) {
        for (std::size_t number = 0; number < joints_.size(); ++number) {
            JointEnds& ends = joints_[number];
            if (!holds(ends)) {
                ends.a = noIndex;
                continue;
            }
            if (isScenery(ends))
                ends.b = noIndex;
            jointsAt_[ends.a].push_back(number);
            if (ends.b != noIndex)
                jointsAt_[ends.b].push_back(number);
        }
        for (const JointEnds& ends : joints_) {
            if (const std::size_t leader = leaderOf(ends); leader != noIndex) {
                gearedTo_.emplace(ends.a, joints_[leader].a);
                gearedTo_.emplace(joints_[leader].a, ends.a);
            }
        }
    }

    std::vector<Mechanism> find() && {
        std::vector<Mechanism> found;
        for (const std::size_t body : jointsAt_ | std::views::keys)
            if (!gathered_.contains(body))
                found.push_back(assemble(gather(body)));
        return found;
    }

private:
    struct Members {
        std::set<std::size_t> bodies;
        std::set<std::size_t> joints; // By number.
    };
    struct Branch {
        std::size_t body = 0;
        std::size_t joint = noIndex; // By number.
    };
    using Branches = std::map<std::size_t, std::vector<Branch>>; // By the body that they grow from.

    const Node& nodeAt(std::size_t occurrence) const { return *occurrences_[occurrence].node; }
    bool isWeld(const JointEnds& ends) const { return nodeAt(ends.joint).get(attr::jointType) == JointType::Fixed; }

    bool holds(const JointEnds& ends) const {
        if (ends.a == noIndex || ends.a == ends.b)
            return false;
        const Occurrence& a = occurrences_[ends.a];
        return occurrences_[ends.joint].rootFor(a.isFlat) == a.physicsRoot &&
               (ends.b == noIndex ? nodeAt(ends.joint).get(attr::jointB) == noNode
                                  : occurrences_[ends.b].physicsRoot == a.physicsRoot);
    }

    /// A floor or a table that a robot is welded to is no part of it.
    bool isScenery(const JointEnds& ends) const {
        if (ends.b == noIndex)
            return false;
        const bool isAbove = ends.b < ends.a && ends.a < occurrences_[ends.b].end;
        return nodeAt(ends.b).type == NodeType::Terrain ||
               (isWeld(ends) && !isAbove && !nodeAt(ends.b).isEver(BodyType::Dynamic) &&
                collidingShapeOf(*timeline_, ends.b));
    }

    /// By number.
    std::size_t leaderOf(const JointEnds& ends) const {
        if (ends.a == noIndex || ends.leader == noIndex || ends.leader == ends.joint ||
            !isAxialJoint(nodeAt(ends.leader)))
            return noIndex;
        const auto leader = std::ranges::lower_bound(joints_, ends.leader, {}, &JointEnds::joint);
        return leader->a == noIndex ? noIndex : static_cast<std::size_t>(leader - joints_.begin());
    }

    Members gather(std::size_t first) {
        Members members;
        for (std::vector due{first}; !due.empty();) {
            const std::size_t body = due.back();
            due.pop_back();
            if (body == noIndex || !gathered_.insert(body).second)
                continue;
            members.bodies.insert(body);
            for (const std::size_t number : jointsAt_.at(body)) {
                members.joints.insert(number);
                due.insert(due.end(), {joints_[number].a, joints_[number].b});
            }
            for (auto [other, end] = gearedTo_.equal_range(body); other != end; ++other)
                due.push_back(other->second);
        }
        return members;
    }

    /// A second joint on one body often closes a loop, so it is crossed only if no other way is left.
    Branches treeOf(const Members& members) const {
        std::set<std::size_t> held;
        std::set<std::size_t> seconds;
        for (const std::size_t number : members.joints)
            if (!held.insert(joints_[number].a).second)
                seconds.insert(number);

        Branches branches;
        std::set<std::size_t> reached{noIndex};
        std::array<std::deque<std::pair<std::size_t, Branch>>, 2> ways; // From a body; the seconds apart.
        const auto offer = [&](std::size_t from, std::size_t number) {
            const JointEnds& ends = joints_[number];
            ways[seconds.count(number)].emplace_back(from, Branch{from == ends.a ? ends.b : ends.a, number});
        };
        const auto spread = [&] {
            while (!ways[0].empty() || !ways[1].empty()) {
                auto& queue = ways[0].empty() ? ways[1] : ways[0];
                const auto [from, branch] = queue.front();
                queue.pop_front();
                if (!reached.insert(branch.body).second)
                    continue;
                branches[from].push_back(branch);
                for (const std::size_t number : jointsAt_.at(branch.body))
                    offer(branch.body, number);
            }
        };
        for (const std::size_t number : members.joints)
            if (joints_[number].b == noIndex)
                offer(noIndex, number);
        spread();
        std::vector seeds(members.bodies.begin(), members.bodies.end());
        std::ranges::stable_sort(seeds, {}, [&](std::size_t body) {
            return held.contains(body) ? 2 : nodeAt(body).isEver(BodyType::Dynamic) ? 1 : 0;
        });
        for (const std::size_t seed : seeds) {
            ways[0].emplace_back(noIndex, Branch{seed});
            spread();
        }
        return branches;
    }

    Mechanism assemble(const Members& members) const {
        Mechanism mechanism{timeline_};
        std::map<std::size_t, std::size_t> axes; // By joint number.
        const auto addAxis = [&](std::size_t number, std::size_t link) {
            const Node& joint = nodeAt(joints_[number].joint);
            if (!isAxialJoint(joint) || !axes.emplace(number, axes.size()).second)
                return noIndex;
            mechanism.axes.push_back({joints_[number].joint, link, isSlidingJoint(joint), isDrivable(joint),
                                      starts_[number] + biasOf(joint), biasOf(joint), limitsOf(joint)});
            return axes.size() - 1;
        };

        Branches branches = treeOf(members);
        std::vector<std::pair<Branch, std::size_t>> due;
        const auto descend = [&](std::size_t body, std::size_t link) {
            for (const Branch& branch : branches[body] | std::views::reverse)
                due.emplace_back(branch, link);
        };
        for (descend(noIndex, noIndex); !due.empty();) {
            const auto [branch, parent] = due.back();
            due.pop_back();
            const std::size_t link = mechanism.links.size();
            if (branch.joint == noIndex)
                mechanism.links.push_back({branch.body});
            else
                mechanism.links.push_back({branch.body, parent, joints_[branch.joint].joint,
                                           addAxis(branch.joint, link), branch.body != joints_[branch.joint].a});
            descend(branch.body, link);
        }

        for (const std::size_t number : members.joints) {
            const JointEnds& ends = joints_[number];
            addAxis(number, noIndex);
            mechanism.joints.push_back(ends.joint);
            if (ends.b == noIndex && isWeld(ends))
                mechanism.moorings.push_back(ends.joint);
            else if (ends.b == noIndex)
                mechanism.hangsFromWorld = true;
        }
        for (const auto& [number, axis] : axes)
            gear(mechanism, axes, number);
        return mechanism;
    }

    /// Joints that follow each other in a ring are left to themselves.
    void gear(Mechanism& mechanism, const std::map<std::size_t, std::size_t>& axes, std::size_t number) const {
        constexpr int longestTrain = 64;
        double ratio = 1;
        double offset = 0;
        std::size_t head = number;
        for (int count = 0; leaderOf(joints_[head]) != noIndex; ++count, head = leaderOf(joints_[head])) {
            offset += ratio * nodeAt(joints_[head].joint).get(attr::jointFollowOffset);
            ratio *= nodeAt(joints_[head].joint).get(attr::jointFollowRatio);
            if (count == longestTrain || std::abs(ratio) > Range{}.max)
                return;
        }
        if (head == number)
            return;
        Mechanism::Axis& follower = mechanism.axes[axes.at(number)];
        follower.leader = axes.at(head);
        follower.ratio = ratio;
        follower.offset = offset;
        if (!follower.isLimited() || std::abs(ratio) < 1 / Range{}.max)
            return;
        Range& limits = mechanism.axes[follower.leader].limits;
        const Range allowed = ordered((follower.limits.min - offset) / ratio, (follower.limits.max - offset) / ratio);
        if (const Range both{std::max(limits.min, allowed.min), std::min(limits.max, allowed.max)};
            both.min <= both.max)
            limits = both;
    }

    std::shared_ptr<const Timeline> timeline_;
    const Occurrences& occurrences_;
    std::vector<JointEnds> joints_; // One that holds nothing has no `a`.
    std::vector<double> starts_;
    std::map<std::size_t, std::vector<std::size_t>> jointsAt_; // By body.
    std::multimap<std::size_t, std::size_t> gearedTo_;         // From body to body.
    std::set<std::size_t> gathered_;
};

} // namespace

std::string Mechanism::name() const {
    const Path model = modelAround(scene(), timeline->occurrences().pathOf(links.front().body));
    return model.empty() ? nodeAt(links.front().body).name : scene().node(model.back()).name;
}

std::size_t Mechanism::linkAround(std::size_t occurrence) const {
    std::size_t innermost = noIndex;
    for (std::size_t link = 0; link < links.size(); ++link)
        if (const std::size_t body = links[link].body; body <= occurrence &&
                                                       occurrence < timeline->occurrences()[body].end &&
                                                       (innermost == noIndex || body > links[innermost].body))
            innermost = link;
    return innermost;
}

std::size_t Mechanism::axisAt(std::size_t occurrence) const {
    if (const auto found = std::ranges::find(axes, occurrence, &Axis::joint); found != axes.end())
        return static_cast<std::size_t>(found - axes.begin());
    const std::size_t link = linkAround(occurrence);
    return link == noIndex ? noIndex : links[link].axis;
}

JointValues Mechanism::geared(JointValues values) const {
    for (std::size_t index = 0; index < axes.size(); ++index)
        if (const Axis& axis = axes[index]; axis.leader != noIndex)
            values[index] = axis.offset + axis.ratio * values[axis.leader];
    return values;
}

std::vector<Mechanism> mechanismsOf(const std::shared_ptr<const Timeline>& timeline) {
    return MechanismFinder(timeline).find();
}

const Mechanism* mechanismAround(std::span<const Mechanism> mechanisms, std::size_t occurrence) {
    if (occurrence == noIndex)
        return nullptr;
    const Mechanism* innermost = nullptr;
    const Mechanism* below = nullptr;
    std::size_t innermostBody = 0;
    for (const Mechanism& mechanism : mechanisms) {
        if (std::ranges::binary_search(mechanism.joints, occurrence))
            return &mechanism;
        if (const std::size_t link = mechanism.linkAround(occurrence);
            link != noIndex && mechanism.links[link].body >= innermostBody) {
            innermost = &mechanism;
            innermostBody = mechanism.links[link].body;
        }
        const std::size_t base = mechanism.links.front().body;
        if (!below && occurrence < base && base < mechanism.timeline->occurrences()[occurrence].end)
            below = &mechanism;
    }
    return innermost ? innermost : below;
}

} // namespace orrery
