#include "engine/playback/moment.h"

#include "engine/playback/script_effects.h"
#include "engine/scene/attributes/body.h"

namespace orrery {
namespace {

WorldMoment sample(const PlayedWorld& world, Time time) {
    if (!world.run)
        return {};
    const Recording& recording = world.run->recording();
    const std::int64_t last = recording.lastStep();
    WorldMoment moment{.ready = world.def->firstStepFrom(time.value_or(0)) <= last,
                       .colliders = collidersAt(world, time)};
    if (time && last >= 0)
        moment.states = recording.frameAt(moment.ready ? world.def->stepAt(*time) : static_cast<double>(last));
    moment.ready = moment.ready && recording.lastStep() >= 0; // Its archive may have failed just now.
    return moment;
}

/// The simulated bodies, after coasting for `seconds`.
std::vector<SimulatedPose> simulatedPoses(const Moment& moment, double seconds = 0) {
    std::size_t slots = 0;
    for (const WorldMoment& world : moment.worlds)
        slots += world.states.size();
    std::vector<SimulatedPose> poses;
    poses.reserve(slots);
    for (std::size_t index = 0; index < moment.worlds.size(); ++index) {
        const PlayedWorld& world = moment.playback->worlds[index];
        const WorldMoment& now = moment.worlds[index];
        for (std::size_t body = 0; body < world.bodies.size(); ++body)
            if (const std::size_t slot = world.def->bodies[body].slot; slot < now.states.size())
                if (const auto& state = now.states[slot])
                    poses.push_back(
                        {world.bodies[body],
                         seconds == 0 ? state->pose : state->poseAfter(seconds, (*now.colliders)[body]->mass.centre)});
    }
    if (!std::ranges::is_sorted(poses, {}, &SimulatedPose::occurrence))
        std::ranges::sort(poses, {}, &SimulatedPose::occurrence);
    return poses;
}

} // namespace

Moment Moment::of(const std::shared_ptr<const Playback>& playback, Time time) {
    Moment moment{playback};
    for (const PlayedWorld& world : playback->worlds)
        moment.worlds.push_back(sample(world, time));
    moment.tableau =
        playback->timeline->at(time, simulatedPoses(moment), time ? alteredNodesAt(*playback, *time) : AlteredNodes());
    return moment;
}

bool Moment::isReady() const {
    return std::ranges::all_of(worlds, &WorldMoment::ready);
}

const BodyState* Moment::stateOf(std::size_t occurrence) const {
    const BodyDef* body = playback->bodyDefOf(occurrence);
    const Frame& states = worlds[playback->worldOf(occurrence)].states;
    if (!body || !tableau.appearances[occurrence].exists || body->slot >= states.size())
        return nullptr;
    const auto& state = states[body->slot];
    return state ? &*state : nullptr;
}

std::optional<JointState> Moment::jointStateOf(std::size_t occurrence) const {
    const auto place = playback->findJoint(occurrence);
    if (!place || !tableau.time || !playback->worlds[place->first].run)
        return std::nullopt;
    const PlayedWorld& world = playback->worlds[place->first];
    const Recording& recording = world.run->recording();
    const double step = std::min(world.def->stepAt(*tableau.time), static_cast<double>(recording.lastStep()));
    const JointState state = recording.jointAt(step, place->second);
    return state.holds ? std::optional(state) : std::nullopt;
}

const Collider* Moment::colliderOf(std::size_t occurrence) const {
    const auto& colliders = worlds[playback->worldOf(occurrence)].colliders;
    if (!playback->bodyDefOf(occurrence) || !colliders || !tableau.appearances[occurrence].exists)
        return nullptr;
    const Node& node = tableau.nodeAt(occurrence);
    if (node.track(attr::bodyType) && valueAt(node, attr::bodyType, tableau.time.value_or(0)) == BodyType::None)
        return nullptr;
    return (*colliders)[playback->bodyOf[occurrence]].get();
}

Vec3 Moment::velocityOf(std::size_t occurrence) const {
    if (!tableau.time || occurrence == noIndex)
        return Vec3(0);
    const double now = *tableau.time;
    const BodyState* state = stateOf(occurrence);
    // A body's own velocity is known, so only the motion of its root's frame is measured.
    const std::size_t frame = state ? playback->occurrences()[occurrence].physicsRoot : occurrence;
    const Vec3 point = state ? state->pose.position : Vec3(0);
    if (frame == noIndex)
        return state->velocity;

    constexpr double interval = 0x1p-16;
    const auto after = [&](double seconds) {
        return placementAt(*playback, frame, now, simulatedPoses(*this, seconds), seconds).pose.apply(point);
    };
    const Vec3 start = after(0);
    const Vec3 slope = (4.0 * (after(interval) - start) - (after(2 * interval) - start)) / (2 * interval);
    const Vec3 carried = round(slope * 1e6) / 1e6;
    return state ? carried + tableau.placements[frame].pose.rotation * state->velocity : carried;
}

Digest Moment::hashOf(std::size_t world) const {
    const PlayedWorld& played = playback->worlds[world];
    Hasher hasher;
    for (std::size_t body = 0; body < played.bodies.size(); ++body) {
        if (const BodyState* state = stateOf(played.bodies[body]))
            hasher.add(state->pose, state->velocity, state->angularVelocity, state->sleeping);
        else if (tableau.appearances[played.bodies[body]].exists)
            hasher.add(
                played.def->place(played.def->bodies[body].transform, tableau.time.value_or(0), worlds[world].states)
                    .pose);
    }
    if (played.def->scripting) {
        for (std::size_t member = 0; member < played.members.size(); ++member) {
            const auto altered = tableau.altered.find(played.members[member]);
            if (altered != tableau.altered.end() && played.members[member] != played.root)
                hasher.add(member, transformAt(altered->second, tableau.time));
        }
    }
    return hasher.digest();
}

} // namespace orrery
