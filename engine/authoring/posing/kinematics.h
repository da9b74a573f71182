#pragma once

#include "engine/authoring/posing/mechanism.h"
#include "engine/playback/moment.h"

namespace orrery {

/// Where joint values put the links of a mechanism, in scene space. Its base, and its joints that are not axial, stay
/// as the tableau has them. The mechanism must outlive it.
class Kinematics {
public:
    Kinematics(const Mechanism& mechanism, const Tableau& now);

    const Mechanism& mechanism() const { return mechanism_; }
    /// The frame of a link's joint, whose Z axis it moves on. `parent` is the origin for the world.
    Pose jointFrame(std::size_t link, const Pose& parent) const { return parent * mounts_[link].joint; }
    Pose linkPose(std::size_t link, const Pose& jointFrame, double value) const;
    /// By link.
    std::vector<Pose> poses(const JointValues& values) const;

private:
    struct Mount {
        Pose joint; // In the parent's frame.
        Pose link;  // In the joint's, at the start.
    };

    const Mechanism& mechanism_;
    std::vector<Mount> mounts_; // By link.
};

/// With the mechanism's links at those values, and all else as it is.
Moment posedMoment(Moment moment, const Kinematics& kinematics, const JointValues& values);

} // namespace orrery
