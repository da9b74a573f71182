#include "engine/scene/node.h"

#include "engine/core/text.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/endpoint.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/terrain.h"

#include <algorithm>
#include <set>
#include <utility>

namespace orrery {
namespace {

/// Instances share their lists, and a check that has passed for the same content need not read them again.
template <class Check>
Status checkOnce(const Hasher& subject, const Check& check) {
    constexpr std::size_t mostRemembered = 1 << 14;
    thread_local std::set<Digest> passed;
    const Digest key = subject.digest();
    if (passed.contains(key))
        return {};
    ORRERY_TRY(check());
    if (passed.size() == mostRemembered)
        passed.clear();
    passed.insert(key);
    return {};
}

Status checkList(const AttributeInfo& attribute, const Value& list) {
    Hasher subject;
    subject.add(attribute.row);
    hashValue(subject, list);
    return checkOnce(subject, [&] { return attribute.validate(list).map([](const Value& /*same*/) {}); });
}

Status checkMesh(const Node& node) {
    const std::size_t vertices = node.get(attr::shapeVertices).size();
    for (const Triangle& triangle : node.get(attr::shapeTriangles))
        if (const unsigned highest = std::max({triangle.x, triangle.y, triangle.z}); highest >= vertices)
            return fail("shape.triangles uses vertex {}, but shape.vertices has only {}", highest, vertices);
    for (const std::int64_t end : node.get(attr::shapeLines))
        if (std::cmp_greater_equal(end, vertices))
            return fail("shape.lines uses vertex {}, but shape.vertices has only {}", end, vertices);
    const auto sizeOf = [&](const auto& attribute) { return std::pair(attribute.name, node.get(attribute).size()); };
    for (const auto& [name, count] :
         {sizeOf(attr::shapeNormals), sizeOf(attr::shapeUvs), sizeOf(attr::shapeSecondUvs), sizeOf(attr::shapeColors)})
        if (count != 0 && count != vertices)
            return fail("{} has {} entries for {} vertices", name, count, vertices);
    for (const auto& [name, count] : {sizeOf(attr::skinIndices), sizeOf(attr::skinWeights)})
        if (count != 0 && (vertices == 0 || count % vertices != 0))
            return fail("{} has {} entries for {} vertices", name, count, vertices);
    return {};
}

Status checkSkin(const Node& node) {
    const std::size_t bones = node.get(attr::skinBones).size();
    if (node.get(attr::skinBinds).size() != 3 * bones)
        return fail("skin.binds needs three rows for each of the {} in skin.bones",
                    formatCount(bones, "bone", "bones"));
    if (node.get(attr::skinIndices).size() != node.get(attr::skinWeights).size())
        return fail("skin.indices and skin.weights must be equally long");
    for (const Vec4f& indices : node.get(attr::skinIndices))
        if (bones == 0 || clamp(floor(indices), 0.0F, static_cast<float>(bones - 1)) != indices)
            return fail("skin.indices must hold whole numbers from 0, below the {} of skin.bones", bones);
    return {};
}

Status checkMeshAndSkin(const Node& node) {
    Hasher subject;
    bool hasLists = false;
    for (const auto& [attribute, list] : node.attributes.entries()) {
        if (attribute->isBulk() && (attribute->name.starts_with("shape.") || attribute->name.starts_with("skin."))) {
            subject.addText(attribute->name);
            hashValue(subject, list);
            hasLists = true;
        }
    }
    return hasLists ? checkOnce(subject, [&] { return checkMesh(node).and_then([&] { return checkSkin(node); }); })
                    : Status();
}

Status checkJoint(const Node& node) {
    for (const auto& [lower, upper] : {std::pair(&attr::jointMinAngle, &attr::jointMaxAngle),
                                       std::pair(&attr::jointMinTravel, &attr::jointMaxTravel)})
        if (node.get(*lower) > node.get(*upper))
            return fail("{} must not be above {}", lower->name, upper->name);
    return {};
}

} // namespace

void Node::setUnkeyed(const AttributeInfo& attribute, Value value) {
    std::erase_if(tracks, [&](const Track& keyed) { return keyed.attribute == &attribute; });
    set(attribute, std::move(value));
}

bool Node::hasScript() const {
    return attributes.isSet(attr::scriptSource);
}

bool Node::hasBody() const {
    return get(attr::bodyType) != BodyType::None || track(attr::bodyType) != nullptr;
}

bool Node::isMovedByPhysics() const {
    return isSimulated() || get(attr::captureMoves);
}

bool Node::hasShape() const {
    return get(attr::shapeType) != ShapeType::None;
}

bool Node::hasLifespan() const {
    return attributes.isSet(attr::spawn) || attributes.isSet(attr::despawn);
}

bool Node::hasKeyedTransform() const {
    return track(attr::position) || track(attr::rotation) || track(attr::scale);
}

bool Node::isEver(BodyType bodyType) const {
    const Track* keyed = track(attr::bodyType);
    if (!keyed)
        return get(attr::bodyType) == bodyType;
    return std::ranges::any_of(keyed->keys, [&](const Key& key) { return valueAs<BodyType>(key.value) == bodyType; });
}

bool Node::isFlat(bool parentIsFlat) const {
    if (isPhysicsRoot())
        return type == NodeType::PhysicsRoot2D;
    return collides() ? get(attr::bodyDimensions) == 2 : parentIsFlat;
}

Track& Node::editTrack(const AttributeInfo& attribute) {
    const auto place =
        std::ranges::lower_bound(tracks, attribute.row, {}, [](const Track& track) { return track.attribute->row; });
    if (place != tracks.end() && place->attribute == &attribute)
        return *place;
    return *tracks.insert(place, {&attribute, {}});
}

Status normalise(Track& track, Owner owner) {
    const AttributeInfo& attribute = *track.attribute;
    if (!attribute.animatable || !attribute.owners.contains(owner))
        return fail("{} cannot be keyed here", attribute.name);
    for (std::size_t index = 0; index < track.keys.size(); ++index) {
        const Key& key = track.keys[index];
        if (!(std::abs(key.time) <= Range{}.max))
            return fail("a key of {} has no finite time", attribute.name);
        const auto value = attribute.validate(key.value);
        if (!value)
            return fail("key at {} s: {}", formatNumber(key.time), value.error().message);
        if (attribute.isUnset(*value))
            return fail("key at {} s: {} must be {}", formatNumber(key.time), attribute.name, attribute.accepted());
        for (const auto& tangent : {key.inTangent, key.outTangent})
            if (tangent && !(length(*tangent) <= Range{}.max))
                return fail("key at {} s: a tangent of {} is too steep", formatNumber(key.time), attribute.name);
        if (*value != key.value)
            track.keys.edit()[index].value = *value;
    }
    if (!std::ranges::is_sorted(track.keys, {}, &Key::time))
        std::ranges::stable_sort(track.keys.edit(), {}, &Key::time);
    if (const auto twin = std::ranges::adjacent_find(track.keys, {}, &Key::time); twin != track.keys.end())
        return fail("{} has two keys at {} s", attribute.name, formatNumber(twin->time));
    track.keys.share();
    return {};
}

Status normalise(Entity& entity, Owner owner) {
    // Backwards, since a value whose stored form is the default leaves the set.
    for (std::size_t index = entity.attributes.entries().size(); index-- > 0;) {
        const auto& [attribute, value] = entity.attributes.entries()[index];
        if (!attribute->owners.contains(owner))
            return fail("{} does not apply here", attribute->name);
        if (attribute->isBulk()) {
            ORRERY_TRY(checkList(*attribute, value));
            continue;
        }
        auto stored = attribute->validate(value);
        ORRERY_TRY(stored);
        if (*stored != value)
            entity.set(*attribute, *std::move(stored));
    }
    return {};
}

Status normalise(Node& node) {
    if (node.name.empty())
        return fail("a name cannot be empty");
    ORRERY_TRY(normalise(node, node.owner()));
    ORRERY_TRY(checkMeshAndSkin(node));
    if (std::ssize(node.get(attr::phaseScreenHeights)) % node.get(attr::phaseScreenColumns) != 0)
        return fail("the {} heights of its phase screen do not fill rows of {}",
                    node.get(attr::phaseScreenHeights).size(), node.get(attr::phaseScreenColumns));
    if (const std::size_t entries = node.get(attr::bodyInertia).size(); entries != 0 && entries != 6)
        return fail("body.inertia must be six numbers (xx, yy, zz, xy, xz, yz), not {}", entries);
    if (node.type == NodeType::Joint)
        ORRERY_TRY(checkJoint(node));
    if (node.type == NodeType::Terrain)
        ORRERY_TRY(checkTerrain(node));
    if (node.get(attr::despawn) < node.get(attr::spawn))
        return fail("despawn must not be before spawn ({} s)", formatNumber(node.get(attr::spawn)));
    std::erase_if(node.tracks, [](const Track& track) { return track.keys.empty(); });
    for (Track& track : node.tracks)
        ORRERY_TRY(normalise(track, node.owner()));
    return {};
}

} // namespace orrery
