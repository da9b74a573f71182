#include "engine/authoring/posing/kinematics.h"

#include "engine/timeline/linkage.h"

namespace orrery {

Kinematics::Kinematics(const Mechanism& mechanism, const Tableau& now) : mechanism_(mechanism) {
    const auto atStart = [&](std::size_t occurrence) {
        return occurrence == noIndex ? Pose() : mechanism.timeline->placementAt(occurrence, 0.0).pose;
    };
    for (const Mechanism::Link& link : mechanism.links) {
        const std::size_t parent = link.parent == noIndex ? noIndex : mechanism.links[link.parent].body;
        if (link.axis == noIndex) {
            mounts_.push_back({now.placementOf(parent).pose.inverse() * now.placements[link.body].pose});
            continue;
        }
        const Pose joint = atStart(link.joint);
        const std::size_t root = mechanism.timeline->occurrences()[link.body].physicsRoot;
        const Pose intoParent =
            parent == noIndex ? now.placementOf(root).pose * atStart(root).inverse() : atStart(parent).inverse();
        mounts_.push_back({intoParent * joint, joint.inverse() * atStart(link.body)});
    }
}

Pose Kinematics::linkPose(std::size_t link, const Pose& jointFrame, double value) const {
    const Mechanism::Link& own = mechanism_.links[link];
    if (own.axis == noIndex)
        return jointFrame;
    const double change = value - mechanism_.axes[own.axis].start;
    return jointFrame * poseAtCoordinate(mechanism_.jointOf(own.axis), own.isReversed ? -change : change) *
           mounts_[link].link;
}

std::vector<Pose> Kinematics::poses(const JointValues& values) const {
    std::vector<Pose> all;
    for (const Mechanism::Link& link : mechanism_.links)
        all.push_back(linkPose(all.size(), jointFrame(all.size(), link.parent == noIndex ? Pose() : all[link.parent]),
                               link.axis == noIndex ? 0 : values[link.axis]));
    return all;
}

Moment posedMoment(Moment moment, const Kinematics& kinematics, const JointValues& values) {
    const Tableau& tableau = moment.tableau;
    const Occurrences& occurrences = tableau.timeline->occurrences();
    std::map<std::size_t, Pose> places;
    for (const PlayedWorld& world : moment.playback->worlds)
        for (const std::size_t body : world.bodies)
            if (moment.stateOf(body))
                places[body] = tableau.placements[body].pose;
    const std::vector<Pose> poses = kinematics.poses(values);
    for (std::size_t link = 0; link < poses.size(); ++link)
        if (const std::size_t body = kinematics.mechanism().links[link].body; occurrences[body].node->isSimulated())
            places[body] = {poses[link].position, normalize(poses[link].rotation)};

    std::vector<SimulatedPose> simulated;
    for (const auto& [body, place] : places)
        simulated.push_back({body, tableau.placementOf(occurrences[body].physicsRoot).pose.inverse() * place});
    moment.tableau = tableau.timeline->at(tableau.time, simulated, tableau.altered);
    return moment;
}

} // namespace orrery
