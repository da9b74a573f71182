#include "engine/snapshot/scene_snapshot.h"

#include "engine/plan/trigger_shapes.h"
#include "engine/playback/script_effects.h"
#include "engine/scene/attributes/endpoint.h"

namespace orrery {
namespace {

/// Velocities from three poses close together, with the bodies coasting.
class MotionMeter {
public:
    explicit MotionMeter(const Moment& moment)
        : now_(moment.tableau), soon_(after(moment, interval)), later_(after(moment, 2 * interval)) {
        const Occurrences& occurrences = moment.playback->occurrences();
        for (std::size_t index = 0; index < occurrences.size(); ++index) {
            const Node& node = *occurrences[index].node;
            const std::size_t parent = occurrences[index].parent;
            canMove_.push_back(node.hasKeyedTransform() || node.isMovedByPhysics() || now_.altered.contains(index) ||
                               (parent != noIndex && canMove_[parent]));
        }
    }

    std::optional<RigidMotion> motionOf(std::size_t occurrence) const {
        if (!canMove_[occurrence])
            return std::nullopt;
        const Pose& pose = now_.placements[occurrence].pose;
        const Pose& soon = soon_.placements[occurrence].pose;
        const Pose& later = later_.placements[occurrence].pose;
        const auto turnTo = [&](const Pose& to) {
            const Quat turn = to.rotation * conjugate(pose.rotation);
            return Vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -2.0 : 2.0);
        };
        return RigidMotion{pose, slope(soon.position - pose.position, later.position - pose.position),
                           slope(turnTo(soon), turnTo(later))};
    }

private:
    static constexpr double interval = 0x1p-16;

    static Vec3 slope(const Vec3& first, const Vec3& second) {
        return round((4.0 * first - second) / (2 * interval) * 1e6) / 1e6 + 0.0;
    }

    static Tableau after(const Moment& moment, double seconds) {
        std::vector<SimulatedPose> poses;
        for (std::size_t index = 0; index < moment.playback->occurrences().size(); ++index)
            if (const BodyState* state = moment.stateOf(index))
                if (const Collider* collider = moment.colliderOf(index))
                    poses.push_back({index, state->poseAfter(seconds, collider->mass.centre)});
        const double time = moment.tableau.time.value_or(0);
        return moment.playback->timeline->at(time + seconds, poses, alteredNodesAt(*moment.playback, time, seconds));
    }

    const Tableau& now_;
    Tableau soon_;
    Tableau later_;
    std::vector<bool> canMove_;
};

/// One mesh for the shape, or for all chunks of terrain, at its real size.
MeshPointer meshOf(const Timeline& timeline, std::size_t occurrence) {
    std::vector<Vec3f> vertices;
    std::vector<Triangle> triangles;
    for (const Surface& surface : timeline.surfacesBelow(occurrence)) {
        if (surface.occurrence != occurrence)
            break;
        for (const Triangle& triangle : surface.shape.mesh->triangles)
            triangles.push_back(triangle + static_cast<unsigned>(vertices.size()));
        for (const Vec3f& vertex : surface.shape.mesh->vertices)
            vertices.emplace_back(Vec3(vertex) * surface.shape.meshScale);
    }
    return Mesh::shared({Points(std::move(vertices)), Triangles(std::move(triangles))});
}

SceneSnapshot listed(const Tableau& shown, const Tableau& authored, const MotionMeter* meter) {
    const Timeline& timeline = *shown.timeline;
    const Occurrences& occurrences = timeline.occurrences();
    SceneSnapshot result{.timeline = shown.timeline, .versions = timeline.scene().versions()};
    std::unordered_map<const Node*, MeshPointer> meshes;
    const std::vector<bool> isTrigger = triggerShapes(shown);
    for (std::size_t index = 0; index < occurrences.size(); ++index) {
        const Node* node = occurrences[index].node;
        if (!shown.appearances[index].exists || !((isStructure(*node) && !isTrigger[index]) || node->isEndpoint()))
            continue;
        NodeState state{index,
                        node,
                        authored.placements[index],
                        shown.placements[index],
                        shown.appearances[index].visible,
                        meter ? meter->motionOf(index) : std::nullopt};
        if (node->isEndpoint()) {
            result.endpoints.push_back({std::move(state), pointsOf(shown, index)});
            continue;
        }
        MeshPointer& mesh = meshes[node];
        mesh = mesh ? mesh : meshOf(timeline, index);
        const auto deformed = meter ? shown.deformed.find(index) : shown.deformed.end();
        result.structures.push_back(
            {std::move(state), mesh, deformed == shown.deformed.end() ? Points() : deformed->second.mesh->vertices});
    }
    return result;
}

void hashMotion(Hasher& hasher, const NodeState& state) {
    hasher.add(state.occurrence, state.placement, state.motion.value_or(RigidMotion()));
}

} // namespace

std::string occurrenceId(const Occurrences& occurrences, std::size_t occurrence) {
    std::vector<std::int64_t> numbers;
    std::ranges::transform(occurrences.pathOf(occurrence), std::back_inserter(numbers), numberOf<NodeId>);
    return fmt::to_string(fmt::join(numbers, "/"));
}

SceneSnapshot SceneSnapshot::of(const Scene& scene, double time) {
    const Tableau authored = std::make_shared<const Timeline>(scene)->at(std::nullopt);
    SceneSnapshot snapshot = listed(authored, authored, nullptr);
    snapshot.time = time;
    return snapshot;
}

SceneSnapshot SceneSnapshot::of(const Moment& moment) {
    const MotionMeter meter(moment);
    SceneSnapshot snapshot = listed(moment.tableau, moment.playback->timeline->at(std::nullopt), &meter);
    snapshot.time = moment.tableau.time.value_or(0);
    snapshot.isDynamic = true;

    Hasher hasher;
    hasher.add(snapshot.versions.geometry, snapshot.time);
    for (const StructureState& structure : snapshot.structures) {
        hashMotion(hasher, structure);
        hasher.add(structure.deformed.digest());
    }
    for (const EndpointState& endpoint : snapshot.endpoints)
        hashMotion(hasher, endpoint);
    snapshot.versions.geometry = hasher.digest().low & static_cast<std::uint64_t>(largestId);
    return snapshot;
}

std::optional<std::int64_t> SceneSnapshot::dynamicRevision() const {
    // Materials count, since friction and restitution decide where bodies go.
    const Versions& own = scene().versions();
    return isDynamic
               ? std::optional(static_cast<std::int64_t>(own.topology + own.geometry + own.material + own.assignment))
               : std::nullopt;
}

std::vector<Vec3> pointsOf(const Tableau& snapshot, std::size_t endpoint) {
    return pointsOf(snapshot.nodeAt(endpoint), snapshot.placements[endpoint], snapshot.time);
}

std::vector<Vec3> pointsOf(const Node& endpoint, const Placement& placement, Time time) {
    if (endpoint.type != NodeType::ReceiverGrid)
        return {placement.pose.position};
    const Vec3 size = valueAt(endpoint, attr::gridSize, time);
    const auto middle = [](std::int64_t cell, std::int64_t cells) {
        return (static_cast<double>(cell) + 0.5) / static_cast<double>(cells) - 0.5;
    };
    std::vector<Vec3> points;
    const std::int64_t rows = endpoint.get(attr::gridRows);
    const std::int64_t columns = endpoint.get(attr::gridColumns);
    for (std::int64_t row = 0; row < rows; ++row)
        for (std::int64_t column = 0; column < columns; ++column)
            points.push_back(placement.apply({size.x * middle(column, columns), 0, size.y * middle(row, rows)}));
    return points;
}

} // namespace orrery
