#include "engine/timeline/linkage.h"

#include "engine/scene/joint_kinds.h"
#include "engine/timeline/timeline.h"

#include <algorithm>
#include <unordered_map>

namespace orrery {

std::vector<JointEnds> jointsOf(const Timeline& timeline) {
    const Occurrences& occurrences = timeline.occurrences();
    std::vector<JointEnds> joints;
    for (const std::size_t index : timeline.fittings())
        if (occurrences[index].node->type == NodeType::Joint)
            joints.push_back({index});
    if (joints.empty())
        return joints;

    std::unordered_map<NodeId, std::vector<std::size_t>> bodies;
    std::unordered_map<NodeId, std::vector<std::size_t>> leaders;
    for (const std::size_t index : timeline.actors())
        if (const Node& node = *occurrences[index].node; node.collides() || node.type == NodeType::Joint)
            (node.collides() ? bodies : leaders)[node.id].push_back(index);
    for (JointEnds& ends : joints) {
        const Node& node = *occurrences[ends.joint].node;
        const auto nearest = [&](const auto& among, const Attribute<NodeId>& reference) {
            const auto found = among.find(node.get(reference));
            return found == among.end() ? noIndex : occurrences.nearest(ends.joint, found->second);
        };
        ends = {ends.joint, nearest(bodies, attr::jointA), nearest(bodies, attr::jointB),
                isAxialJoint(node) ? nearest(leaders, attr::jointFollows) : noIndex};
    }
    return joints;
}

std::vector<double> startsOf(const Occurrences& occurrences, std::span<const JointEnds> joints) {
    constexpr int longestTrain = 64; // Joints may follow each other in a ring.
    std::vector<double> starts;
    for (const JointEnds& own : joints) {
        double offset = 0;
        double ratio = 1;
        const JointEnds* ends = &own;
        for (int count = 0; count < longestTrain; ++count) {
            const Node& node = *occurrences[ends->joint].node;
            const double start = isAxialJoint(node) ? valueAt(node, axisAttributesOf(node).start, 0.0) : 0;
            if (start != 0 || ends->leader == noIndex || ends->leader == own.joint) {
                offset += ratio * start;
                break;
            }
            offset += ratio * node.get(attr::jointFollowOffset);
            ratio *= node.get(attr::jointFollowRatio);
            ends = &*std::ranges::lower_bound(joints, ends->leader, {}, &JointEnds::joint);
        }
        starts.push_back(std::abs(offset) <= Range{}.max ? offset : 0);
    }
    return starts;
}

Pose poseAtCoordinate(const Node& joint, double coordinate) {
    return isSlidingJoint(joint) ? Pose{{0, 0, coordinate}} : Pose{Vec3(0), quatFromEuler({0, 0, coordinate})};
}

} // namespace orrery
