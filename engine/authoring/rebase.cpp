#include "engine/authoring/rebase.h"

#include "engine/authoring/spaces.h"
#include "engine/curves/thinner.h"
#include "engine/scene/attributes/transform.h"
#include "engine/timeline/evaluate.h"

namespace orrery {
namespace {

constexpr double turnTolerance = 1e-4; // About a hundredth of a degree.

bool isSpline(const Key& key) {
    return key.ease.curve == Ease::Curve::Spline;
}

/// Maps coordinates in the old parent's frame to the new one's.
class SpaceChange {
public:
    SpaceChange(const Placement& from, const Placement& to)
        : linear_(inverse(to.linear()) * from.linear()),
          offset_(inverse(to.linear()) * (from.pose.position - to.pose.position)) {
        for (int axis = 0; axis < 3; ++axis)
            linear_[axis] = tidied(linear_[axis]);
        if (determinant(linear_) < 0) {
            // The mirroring goes into the scale of the axis that leaves least to turn.
            const Vec3 kept(linear_[0].x, linear_[1].y, linear_[2].z);
            signs_[kept.x == smallest(kept) ? 0 : kept.y == smallest(kept) ? 1 : 2] = -1;
        }
    }

    bool onlyShifts() const { return linear_ == Mat3(1); }
    bool mixesAxes() const { return linear_ != diagonal({linear_[0].x, linear_[1].y, linear_[2].z}); }
    Vec3 direction(const Vec3& vector) const { return tidied(linear_ * vector); }
    Vec3 point(const Vec3& position) const { return tidied(linear_ * position + offset_); }
    Quat rotation(const Value& old) const {
        return rotationOf(linear_ * mat3_cast(valueAs<Quat>(old)) * diagonal(signs_));
    }
    /// What the scale of a node with this rotation is multiplied by.
    Vec3 growth(const Quat& old) const {
        const Placement rest{.stretch = transpose(mat3_cast(rotation(old))) * linear_ * mat3_cast(old)};
        return tidied(rest.scale());
    }

private:
    Mat3 linear_;
    Vec3 offset_;
    Vec3 signs_{1};
};

template <class Map>
void mapTangents(Key& key, const Map& map) {
    for (std::optional<Vec4>* tangent : {&key.inTangent, &key.outTangent})
        if (*tangent)
            *tangent = Vec4(map(Vec3(**tangent)), 0);
}

Track rebasedPositions(const Track& old, const SpaceChange& change) {
    Track track = old;
    for (std::size_t index = 0; index < track.keys.size(); ++index) {
        Key& key = track.keys.edit()[index];
        // Automatic tangents are worked out axis by axis, so other axes would give another curve.
        if (const Vec4 automatic = automaticTangent(old.keys, index); change.mixesAxes() && automatic != Vec4(0)) {
            if (isSpline(old.keys[index - 1]))
                key.inTangent = key.inTangent.value_or(automatic);
            if (isSpline(key))
                key.outTangent = key.outTangent.value_or(automatic);
        }
        key.value = change.point(valueAs<Vec3>(key.value));
        mapTangents(key, [&](const Vec3& slope) { return change.direction(slope); });
    }
    return track;
}

/// The new rotation through one segment of the old track, at even times from its start to its end.
std::vector<Key> sampledTurn(const Track& old, std::size_t segment, const SpaceChange& change) {
    const Key& from = old.keys[segment];
    const Key& to = old.keys[segment + 1];
    const bool bothEuler = std::holds_alternative<Vec3>(from.value) && std::holds_alternative<Vec3>(to.value);
    const double degrees = bothEuler ? distance(componentsOf(from.value), componentsOf(to.value)) : 180;
    const int steps = static_cast<int>(std::clamp(degrees / 2, 32.0, 4096.0));
    std::vector<Key> samples;
    for (int step = 0; step <= steps; ++step) {
        const double time = step == steps ? to.time : from.time + (to.time - from.time) * step / steps;
        if (samples.empty() || time > samples.back().time)
            samples.push_back({time, change.rotation(evaluate(old, time))});
    }
    return samples;
}

bool follows(const Track& track, const std::vector<Key>& samples) {
    return std::ranges::all_of(samples, [&](const Key& sample) {
        const Vec4 found = componentsOf(valueAs<Quat>(evaluate(track, sample.time)));
        const Vec4 wanted = componentsOf(valueAs<Quat>(sample.value));
        return std::min(length(found - wanted), length(found + wanted)) <= turnTolerance;
    });
}

/// As quaternions, with more keys in the segments that need them.
Track resampledRotations(Track track, const std::vector<std::vector<Key>>& segments) {
    for (Key& key : track.keys.edit()) {
        key.value = valueAs<Quat>(key.value);
        key.inTangent = key.outTangent = std::nullopt;
    }
    Track result = track;
    for (std::size_t segment = 0; segment < segments.size(); ++segment) {
        // A spline depends on its neighbours, which may gain keys.
        if (!isSpline(track.keys[segment]) && follows(track, segments[segment]))
            continue;
        KeyList dense = segments[segment];
        thin(dense, turnTolerance);
        dense.edit().pop_back();
        for (Key& key : dense.edit())
            result.put(std::move(key));
    }
    return result;
}

Track rebasedRotations(const Track& old, const SpaceChange& change) {
    Track track = old;
    track.keys.edit()[0].value = rotationLike(old.keys[0].value, change.rotation(old.keys[0].value));
    std::vector<std::vector<Key>> segments;
    for (std::size_t next = 1; next < old.keys.size(); ++next) {
        segments.push_back(sampledTurn(old, next - 1, change));
        // Following the turn keeps its whole revolutions.
        Value value = track.keys[next - 1].value;
        if (value.index() != old.keys[next].value.index())
            value = old.keys[next].value;
        for (const Key& sample : segments.back())
            value = rotationLike(value, valueAs<Quat>(sample.value));
        track.keys.edit()[next].value = value;
    }
    const bool fits = std::ranges::all_of(segments, [&](const auto& samples) { return follows(track, samples); });
    return fits ? track : resampledRotations(std::move(track), segments);
}

Track rebasedScales(const Node& old, Track track, const SpaceChange& change) {
    for (Key& key : track.keys.edit()) {
        const Vec3 growth = change.growth(valueAt(old, attr::rotation, key.time));
        key.value = tidied(valueAs<Vec3>(key.value) * growth);
        mapTangents(key, [&](const Vec3& slope) { return slope * growth; });
    }
    return track;
}

} // namespace

void rebase(Node& node, const Placement& from, const Placement& to) {
    if (from.isFlat() || to.isFlat() || from.matrix() == to.matrix())
        return;
    const SpaceChange change(from, to);
    const Node old = node;
    node.set(attr::position, change.point(old.get(attr::position)));
    if (const Track* track = old.track(attr::position))
        node.editTrack(attr::position) = rebasedPositions(*track, change);
    if (change.onlyShifts())
        return;

    const Value& rotation = old.attributes.value(attr::rotation);
    node.set(attr::rotation, rotationLike(rotation, change.rotation(rotation)));
    node.set(attr::scale, tidied(old.get(attr::scale) * change.growth(valueAt(old, attr::rotation, 0.0))));
    if (const Track* track = old.track(attr::rotation))
        node.editTrack(attr::rotation) = rebasedRotations(*track, change);
    if (const Track* track = old.track(attr::scale))
        node.editTrack(attr::scale) = rebasedScales(old, *track, change);
}

void moveRigidly(SceneBuilder& draft, NodeId id, const Placement& parent, double time, const Pose& pose) {
    const Pose now = parent.child(transformAt(*draft.find(id), time)).pose;
    if (isAlmostAt(now, pose))
        return;
    Node& node = draft.edit(id);
    const Vec3 scale = node.get(attr::scale);
    Pose move = pose * now.inverse();
    move.rotation = normalize(move.rotation);
    rebase(node, {move * parent.pose, parent.stretch}, parent);
    if (node.type == NodeType::Joint)
        node.set(attr::scale, scale);
}

} // namespace orrery
