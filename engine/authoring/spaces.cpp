#include "engine/authoring/spaces.h"

#include "engine/authoring/values.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/transform.h"
#include "engine/timeline/path_placement.h"

namespace orrery {
namespace {

Vec3 roundedWhereClose(const Vec3& vector, const Vec3& tolerance) {
    const Vec3 rounded = round(vector * 1e6) / 1e6;
    return mix(vector, rounded, lessThanEqual(abs(rounded - vector), tolerance)) + 0.0; // Adding zero turns -0 into 0.
}

Vec3 nearestEuler(const Vec3& near, const Quat& rotation) {
    const auto unwound = [&](const Vec3& angles) { return angles + 360.0 * round((near - angles) / 360.0); };
    Vec3 first = eulerFromQuat(rotation);
    if (std::abs(std::abs(first.y) - 90) < 1e-7) {
        // X and Z now turn about the same axis, so Z can stay as it was.
        first = eulerFromQuat(rotationAbout(unitAxis(2), -near.z) * rotation);
        return unwound({first.x, first.y, near.z});
    }
    const Vec3 second = unwound({first.x + 180, 180 - first.y, first.z + 180});
    first = unwound(first);
    return distance(second, near) < distance(first, near) ? second : first;
}

Transform editableTransform(const Node& node, double time) {
    return {valueAs<Vec3>(editableValue(node, attr::position, time)),
            valueAs<Quat>(editableValue(node, attr::rotation, time)), valueAt(node, attr::scale, time)};
}

/// When each node on a path counts: between a simulated body and its physics root, at the time that the body starts.
std::vector<double> timesAlong(const Scene& scene, const Path& path, double time) {
    std::vector<double> times(path.size(), time);
    double spawn = 0;
    std::size_t firstOpen = 0;
    for (std::size_t depth = 0; depth < path.size(); ++depth) {
        const Node& node = scene.node(path[depth]);
        spawn = std::max(spawn, node.get(attr::spawn));
        const auto since = simulatedSince(node, time);
        if (since)
            std::ranges::fill(std::span(times).subspan(firstOpen, depth - firstOpen), std::max(spawn, *since));
        if (since || node.isPhysicsRoot())
            firstOpen = depth + 1;
    }
    return times;
}

} // namespace

Vec3 EditSpace::positionMovedBy(const Vec3& sceneDelta) const {
    return tidied(local.position + inverse(parent.linear()) * sceneDelta);
}

Quat EditSpace::rotationTurnedBy(const Quat& turn) const {
    const Mat3 outer = parent.linear();
    return rotationOf(inverse(outer) * mat3_cast(turn) * outer * mat3_cast(local.rotation));
}

Transform EditSpace::carriedTo(const Pose& pose) const {
    const Placement before = placement();
    const Quat rotation = rotationTurnedBy(pose.rotation * conjugate(before.pose.rotation));
    const auto stretchAt = [&](const Quat& turn) { return abs(parent.child({.rotation = turn}).scale()); };
    const Vec3 growth = tidied(stretchAt(local.rotation) / stretchAt(rotation));
    return {positionMovedBy(pose.position - before.pose.position), rotation, local.scale * growth};
}

EditSpace editFrame(const Scene& scene, const Path& path, double time) {
    const std::vector<double> times = timesAlong(scene, path, time);
    EditSpace frame;
    for (std::size_t depth = 0; depth < path.size(); ++depth)
        frame = {frame.placement(), editableTransform(scene.node(path[depth]), times[depth])};
    return frame;
}

Placement placementOf(const Scene& scene, const Path& path, double time) {
    return editFrame(scene, path, time).placement();
}

Placement posedPlacementOf(const Timeline& timeline, std::size_t occurrence, double time) {
    const Occurrences& occurrences = timeline.occurrences();
    const std::vector<double> times = timesAlong(timeline.scene(), occurrences.pathOf(occurrence), time);
    std::size_t depth = 0;
    const auto transformOf = [&](std::size_t step) {
        return editableTransform(*occurrences[step].node, times[depth++]);
    };
    return placementAlong(occurrences, occurrence, {}, transformOf, timeline.shifts());
}

double spawnOf(const Occurrences& occurrences, std::size_t occurrence) {
    double spawn = 0;
    for (; occurrence != noIndex; occurrence = occurrences[occurrence].parent)
        spawn = std::max(spawn, occurrences[occurrence].node->get(attr::spawn));
    return spawn;
}

std::optional<double> simulatedSince(const Node& node, double time) {
    const double spawn = node.get(attr::spawn);
    const Track* track = node.track(attr::bodyType);
    if (!track)
        return node.isMovedByPhysics() ? std::optional(spawn) : std::nullopt;
    const auto isSimulated = [](const Key& key) {
        return key.value == toValue(BodyType::Dynamic) || key.value == toValue(BodyType::Character);
    };
    const auto first = track->keys.begin();
    auto key = std::ranges::upper_bound(first + 1, track->keys.end(), time, {}, &Key::time) - 1;
    if (!isSimulated(*key))
        return std::nullopt;
    while (key != first && isSimulated(*(key - 1)))
        --key;
    return key == first ? spawn : std::max(spawn, key->time);
}

Quat rotationOf(const Mat3& linear) {
    return decompose(Mat4(linear)).rotation;
}

Value rotationLike(const Value& like, const Quat& rotation) {
    const Quat old = valueAs<Quat>(like);
    const Quat near = dot(old, rotation) < 0 ? -rotation : rotation;
    if (distance(componentsOf(old), componentsOf(near)) < 1e-14)
        return like;
    if (const auto* angles = std::get_if<Vec3>(&like))
        return roundedWhereClose(nearestEuler(*angles, rotation), Vec3(1e-10));
    return near;
}

bool isAlmostAt(const Pose& first, const Pose& second) {
    constexpr double noise = 1e-10;
    const Quat between = conjugate(first.rotation) * second.rotation;
    return distance(first.position, second.position) <= noise * std::max(length(first.position), 1.0) &&
           length(Vec3(between.x, between.y, between.z)) <= noise;
}

Vec3 tidied(const Vec3& vector) {
    return roundedWhereClose(vector, 1e-13 * glm::max(abs(vector), 1.0));
}

} // namespace orrery
