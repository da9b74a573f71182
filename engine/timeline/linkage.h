#pragma once

#include "engine/scene/hierarchy/occurrences.h"

namespace orrery {

class Timeline;

/// A joint and what it names, as occurrences. `noIndex` stands for the world, and for what is not there.
struct JointEnds {
    std::size_t joint = 0;
    std::size_t a = noIndex;
    std::size_t b = noIndex;
    std::size_t leader = noIndex;
};

/// In order of occurrence. Of a shared node, a joint means the occurrence whose path has most in common with its own.
std::vector<JointEnds> jointsOf(const Timeline& timeline);

/// The degrees or metres at which each of those joints starts. One that follows another and has none of its own starts
/// where the other puts it.
std::vector<double> startsOf(const Occurrences& occurrences, std::span<const JointEnds> joints);

/// Where a coordinate puts the end of an axial joint that is on `joint.a`, in the joint's frame.
Pose poseAtCoordinate(const Node& joint, double coordinate);

} // namespace orrery
