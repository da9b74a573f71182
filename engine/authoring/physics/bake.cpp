#include "engine/authoring/physics/bake.h"

#include "engine/authoring/checks.h"
#include "engine/authoring/copying.h"
#include "engine/authoring/joints/resting.h"
#include "engine/authoring/joints/shown_scene.h"
#include "engine/authoring/references.h"
#include "engine/authoring/spaces.h"
#include "engine/authoring/structure.h"
#include "engine/core/text.h"
#include "engine/curves/thinner.h"
#include "engine/playback/script_effects.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/paths.h"

namespace orrery {
namespace {

constexpr double bakeTolerance = 1e-6;
constexpr double mostBakedPoses = 20e6;

/// In order of occurrence, with the bodies that scripts move. Paths that are not in the scene have none.
std::vector<std::size_t> simulatedBodies(const Occurrences& occurrences, std::span<const Path> paths,
                                         const std::set<std::size_t>& scripted = {}) {
    std::vector<std::size_t> bodies;
    for (const Path& path : topmost({paths.begin(), paths.end()})) {
        const std::size_t top = occurrences.find(path);
        if (top == noIndex && !path.empty())
            continue;
        const std::size_t end = path.empty() ? occurrences.size() : occurrences[top].end;
        for (std::size_t index = path.empty() ? 0 : top; index < end; ++index)
            if (const Node& node = *occurrences[index].node;
                node.isMovedByPhysics() || (node.hasBody() && scripted.contains(index)))
                bodies.push_back(index);
    }
    std::ranges::sort(bodies);
    return bodies;
}

struct Body {
    std::size_t occurrence = 0;
    Path path; // In the draft, where no other path leads to its node.
};

struct Job {
    SceneBuilder draft;
    std::vector<Body> bodies;
    std::vector<Path> selection;
};

/// The scene has the hierarchy of the occurrences.
Result<Job> prepare(const Scene& scene, const Occurrences& occurrences, std::span<const Path> paths,
                    SharedBodies shared, const std::set<std::size_t>& scripted = {}) {
    for (const Path& path : paths)
        ORRERY_TRY(checkPath(scene, path));
    Job job{SceneBuilder(scene)};
    Unsharer unsharer(job.draft, scene);
    for (const std::size_t index : simulatedBodies(occurrences, paths, scripted)) {
        const Path path = occurrences.pathOf(index);
        if (shared == SharedBodies::Refuse && occursElsewhere(scene, path))
            return fail("{} occurs in several places, which each move in their own way; make it unique first",
                        formatPath(scene, path));
        if (placementOf(scene, parentPath(path), 0).isFlat())
            return fail("{} is under a node with a scale of zero", formatPath(scene, path));
        job.bodies.push_back({index, unsharer.unshare(path)});
    }
    if (job.bodies.empty())
        return fail("the selection has no dynamic body or character");
    for (const Path& path : paths)
        job.selection.push_back(unsharer.current(path));
    return job;
}

Status checkRecorded(const Playback& playback, std::span<const Body> bodies, double time) {
    for (const Body& body : bodies) {
        const std::size_t index = playback.worldOf(body.occurrence);
        const PlayedWorld& world = playback.worlds[index];
        if (world.run->recording().lastStep() >= world.def->firstStepFrom(time))
            continue;
        if (auto failure = playback.failureOf(index))
            return fail(*std::move(failure));
        return fail("world {} is simulated up to {} s of the {} s needed; try again when it has finished",
                    playback.nameOf(index), formatNumber(world.recordedUntil(), 2), formatNumber(time, 2));
    }
    return {};
}

/// Where the draft starts a body, in the frame of its physics root.
EditSpace startInWorld(const SceneBuilder& draft, const Path& path, const PlayedWorld& world) {
    double spawn = 0;
    for (const NodeId id : path)
        spawn = std::max(spawn, draft.find(id)->get(attr::spawn));
    EditSpace frame{{.stretch = world.def->rootStretchAt(spawn)}};
    for (const NodeId id : std::span(path).subspan(world.id.root.size()))
        frame = {frame.placement(), transformAt(*draft.find(id), spawn)};
    return frame;
}

void startAt(Node& node, const Transform& before, const Transform& start) {
    // The keys of a simulated body only say where it starts, so they go.
    std::erase_if(node.tracks, [](const Track& track) {
        return track.attribute == &attr::position || track.attribute == &attr::rotation;
    });
    node.set(attr::position, start.position);
    node.set(attr::rotation, rotationLike(node.attributes.value(attr::rotation), start.rotation));
    if (start.scale != before.scale && !node.track(attr::scale))
        node.set(attr::scale, start.scale);
}

void setTypeForGood(Node& node, BodyType type) {
    node.set(attr::bodyType, toValue(type));
    node.editTrack(attr::bodyType).keys = {};
}

void startAtRest(Node& node, BodyType type) {
    setTypeForGood(node, type);
    if (type == BodyType::Character)
        return;
    node.attributes.reset(attr::bodyVelocity);
    node.editTrack(attr::bodyVelocity).keys = {};
    node.attributes.reset(attr::bodyAngularVelocity);
}

/// Each joint of a restarted body starts as the moment has it. The edit has left every occurrence its index.
Result<Edited> withJointsCarried(const Edited& edited, const Moment& moment, const std::set<std::size_t>& restarted) {
    const Occurrences occurrences(edited.scene);
    SceneBuilder draft(edited.scene);
    Unsharer unsharer(draft, edited.scene);
    for (const PlayedWorld& world : moment.playback->worlds) {
        for (std::size_t index = 0; index < world.joints.size(); ++index) {
            const WorldJoint& def = world.def->joints[index];
            const bool followsA = restarted.contains(world.bodies[def.a]);
            if (!followsA && (def.b == noIndex || !restarted.contains(world.bodies[def.b])))
                continue;
            const Path path = unsharer.unshare(occurrences.pathOf(world.joints[index]));
            const EditSpace frame = startInWorld(draft, path, world);
            if (frame.parent.isFlat())
                continue;
            Node& joint = draft.edit(path.back());
            const Pose anchor = restartJoint(joint, moment, world, index, followsA ? def.a : def.b);
            startAt(joint, frame.local, frame.carriedTo(anchor));
        }
    }
    std::vector<Path> selection;
    for (const Path& path : edited.selection)
        selection.push_back(unsharer.current(path));
    return finish(draft, std::move(selection));
}

/// A body's local transform at each frame at which it exists.
struct Motion {
    std::vector<std::pair<double, Transform>> samples;
    double parentScale = 1;    // The largest, and at least 1.
    bool changesScale = false; // To make up for turning under a stretched parent.

    /// The keys leave room for whatever posing the timeline of the `result` adds to them.
    void add(const Tableau& tableau, const Timeline& result, std::size_t occurrence, double time) {
        const Occurrence& body = result.occurrences()[occurrence];
        const EditSpace frame{tableau.placementOf(body.parent), transformAt(*body.node, time)};
        if (!tableau.appearances[occurrence].exists || frame.parent.isFlat())
            return;
        const Pose& pose = tableau.placements[occurrence].pose;
        const Pose* shift = findShift(result.shifts(), occurrence);
        samples.emplace_back(time, frame.carriedTo(shift ? pose * shift->inverse() : pose));
        parentScale = std::max(parentScale, largest(abs(frame.parent.scale())));
        changesScale |= samples.back().second.scale != frame.local.scale;
    }

    template <class T>
    void writeTrack(Node& node, const Attribute<T>& attribute, T Transform::* member, double tolerance) const {
        Track& track = node.editTrack(attribute);
        track = {&attribute}; // The node's own, so a clip keeps its keys.
        for (const auto& [time, transform] : samples) {
            Value value = transform.*member;
            if constexpr (std::is_same_v<T, Quat>)
                if (!track.keys.empty())
                    value = rotationLike(track.keys.back().value, transform.*member);
            track.keys.edit().push_back({time, std::move(value)});
        }
        thin(track.keys, tolerance);
        // A track holds its last value anyway.
        if (const std::size_t count = track.keys.size();
            count > 1 && track.keys[count - 2].value == track.keys[count - 1].value)
            track.keys.edit().pop_back();
    }

    void writeTo(Node& node) const {
        setTypeForGood(node, BodyType::Kinematic);
        writeTrack(node, attr::position, &Transform::position, bakeTolerance / parentScale);
        writeTrack(node, attr::rotation, &Transform::rotation, bakeTolerance);
        if (changesScale)
            writeTrack(node, attr::scale, &Transform::scale, bakeTolerance / parentScale);
    }
};

} // namespace

std::vector<Path> sharedBodies(const Scene& scene, std::span<const Path> paths) {
    const Occurrences occurrences(scene);
    std::vector<Path> shared;
    for (const std::size_t index : simulatedBodies(occurrences, paths))
        if (Path path = occurrences.pathOf(index); occursElsewhere(scene, path))
            shared.push_back(std::move(path));
    return shared;
}

Result<Edited> useAsStart(const Moment& moment, std::span<const Path> paths, SharedBodies shared) {
    const Playback& playback = *moment.playback;
    const ShownScene shown(*playback.timeline);
    auto job = prepare(shown.scene(), playback.occurrences(), paths, shared);
    ORRERY_TRY(job);
    std::set<std::size_t> restarted;
    for (const Body& body : job->bodies) {
        const std::size_t world = playback.worldOf(body.occurrence);
        if (!moment.worlds[world].ready)
            return fail(playback.failureOf(world).value_or(
                Error{fmt::format("world {} is not simulated up to this time yet", playback.nameOf(world))}));
        const BodyState* state = moment.stateOf(body.occurrence);
        const EditSpace frame = startInWorld(job->draft, body.path, playback.worlds[world]);
        const Node& node = moment.tableau.nodeAt(body.occurrence);
        if (!state || frame.parent.isFlat() || !simulatedSince(node, moment.tableau.time.value_or(0)))
            continue;
        // The pose goes with the mirroring that the body had, which a new start of its parent may have changed.
        Pose pose = state->pose;
        const Mat3 flips = moment.tableau.placements[body.occurrence].stretch * frame.placement().stretch;
        if (const Vec3 signs = sign(Vec3(flips[0].x, flips[1].y, flips[2].z)); signs.x * signs.y * signs.z > 0)
            pose.rotation = pose.rotation * quat_cast(diagonal(signs));
        startAt(job->draft.edit(body.path.back()), frame.local, frame.carriedTo(pose));
        startAtRest(job->draft.edit(body.path.back()), valueAt(node, attr::bodyType, moment.tableau.time));
        restarted.insert(body.occurrence);
    }
    if (restarted.empty())
        return fail("physics moves none of the selected bodies at this time");
    const auto started = finish(job->draft, std::move(job->selection));
    ORRERY_TRY(started);
    return shown.restore(rebindUnshared(playback.scene(), withJointsCarried(*started, moment, restarted)));
}

Result<Edited> bakeToKeys(const std::shared_ptr<const Playback>& playback, std::span<const Path> paths,
                          SharedBodies shared) {
    const double duration = playback->scene().settings().get(attr::duration);
    const std::set<std::size_t> scripted = alteredBy(*playback, duration, {&attr::position, &attr::rotation});
    const auto settled = withoutPosingOf(playback->timeline, simulatedBodies(playback->occurrences(), paths, scripted));
    ORRERY_TRY(settled);
    auto job = prepare((*settled)->scene(), playback->occurrences(), paths, shared, scripted);
    ORRERY_TRY(job);
    const double fps = playback->scene().settings().get(attr::fps);
    const auto lastFrame = static_cast<std::size_t>(std::ceil(duration * fps - 1e-6));
    if (static_cast<double>(job->bodies.size()) * duration * fps > mostBakedPoses)
        return fail("{} over {} frames are too much to bake at once; choose fewer, or lower the duration or frame rate",
                    formatCount(job->bodies.size(), "body", "bodies"), lastFrame);
    ORRERY_TRY(checkRecorded(*playback, job->bodies, duration));

    std::vector<Motion> motions(job->bodies.size());
    for (std::size_t frame = 0; frame <= lastFrame; ++frame) {
        const double time = std::min(static_cast<double>(frame) / fps, duration);
        const Tableau tableau = Moment::of(playback, time).tableau;
        for (std::size_t index = 0; index < motions.size(); ++index)
            motions[index].add(tableau, **settled, job->bodies[index].occurrence, time);
    }
    const AlteredNodes altered = alteredNodesAt(*playback, duration);
    for (std::size_t index = 0; index < motions.size(); ++index) {
        Node& node = job->draft.edit(job->bodies[index].path.back());
        motions[index].writeTo(node);
        // The collision at which a script destroyed it may not happen to a kinematic body.
        if (const auto changed = altered.find(job->bodies[index].occurrence); changed != altered.end())
            node.set(attr::despawn, changed->second.get(attr::despawn));
    }
    return rebindUnshared(playback->scene(), finish(job->draft, std::move(job->selection)));
}

} // namespace orrery
