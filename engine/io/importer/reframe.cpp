#include "engine/io/importer/reframe.h"

#include "engine/io/importer/tidy.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/optics.h"

#include <map>
#include <set>
#include <utility>
#include "engine/io/importer/physical_units.h"

namespace orrery {
namespace {

/// Each node once, `top` first.
std::vector<NodeId> subtreeOf(const SceneBuilder& builder, NodeId top) {
    std::vector<NodeId> nodes{top};
    std::set<NodeId> seen{top};
    for (std::size_t next = 0; next < nodes.size(); ++next)
        for (const NodeId child : builder.find(nodes[next])->children)
            if (seen.insert(child).second)
                nodes.push_back(child);
    return nodes;
}

bool isPlaced(const Node& node) {
    return node.type != NodeType::Clip && node.type != NodeType::Morph;
}

Transform transformOf(const Node& node) {
    return {node.get(attr::position), node.get(attr::rotation), node.get(attr::scale)};
}

/// Values and tangents alike, so `change` must be linear.
template <class Change>
void changeKeys(Track& track, const Change& change) {
    for (Key& key : track.keys.edit()) {
        if (track.attribute == &attr::rotation && std::holds_alternative<Vec3>(key.value)) {
            key.value = valueAs<Quat>(key.value);
            key.inTangent = key.outTangent = std::nullopt;
        }
        key.value = withComponents(key.value, change(componentsOf(key.value)));
        if (key.inTangent)
            key.inTangent = change(*key.inTangent);
        if (key.outTangent)
            key.outTangent = change(*key.outTangent);
    }
}

/// Calls `visit` with each track of the nodes and of their channels, and with the node that it animates.
template <class Visitor>
void forEachTrack(SceneBuilder& builder, std::span<const NodeId> nodes, const Visitor& visit) {
    for (const NodeId id : nodes) {
        Node& node = builder.edit(id);
        for (Track& track : node.tracks)
            visit(id, track);
        for (Channel& channel : node.channels)
            visit(channel.target, channel.track);
    }
}

/// Arrays that were shared stay so.
class PointMapper {
public:
    explicit PointMapper(const Mat3& matrix) : matrix_(matrix) {}

    void apply(Node& node, const Attribute<Points>& attribute) {
        const Points& points = node.get(attribute);
        const auto [known, isNew] = mapped_.try_emplace(points.digest());
        if (isNew) {
            std::vector<Vec3f> moved;
            moved.reserve(points.size());
            for (const Vec3f& point : points)
                moved.emplace_back(matrix_ * Vec3(point));
            known->second = Points(std::move(moved));
        }
        node.set(attribute, known->second);
    }

private:
    Mat3 matrix_;
    std::map<Digest, Points> mapped_;
};

void scaleLengths(SceneBuilder& builder, std::span<const NodeId> nodes, double factor) {
    PointMapper mapper{Mat3(factor)};
    for (const NodeId id : nodes) {
        Node& node = builder.edit(id);
        Transform transform = transformOf(node);
        transform.position *= factor;
        setTransform(node, transform);
        scalePhysics(builder, id, factor);
        mapper.apply(node, attr::shapeVertices);
        mapper.apply(node, attr::morphOffsets);

        std::vector<Vec4f> binds(node.get(attr::skinBinds).begin(), node.get(attr::skinBinds).end());
        for (Vec4f& row : binds)
            row.w = static_cast<float>(row.w * factor);
        node.set(attr::skinBinds, Quads(std::move(binds)));
        if (node.get(attr::cameraOrthographic))
            setClamped(node, attr::cameraHeight, node.get(attr::cameraHeight) * factor);
        for (const Attribute<double>* length : {&attr::cameraNear, &attr::cameraFar, &attr::lightRange})
            setClamped(node, *length, node.get(*length) * factor);
    }
    forEachTrack(builder, nodes, [&](NodeId /*target*/, Track& track) {
        if (track.attribute->unit == "m")
            changeKeys(track, [&](const Vec4& length) { return length * factor; });
    });
}

/// As if the children of the first node had a parent with this rotation and uniform scale.
void turnChildren(SceneBuilder& builder, std::span<const NodeId> nodes, const Quat& turn, double factor) {
    std::set<NodeId> turned;
    for (const NodeId id : builder.find(nodes.front())->children) {
        if (Node& node = builder.edit(id); isPlaced(node)) {
            const Transform own = transformOf(node);
            setTransform(node, {turn * own.position * factor, turn * own.rotation, own.scale * factor});
            turned.insert(id);
        }
    }
    forEachTrack(builder, nodes, [&](NodeId target, Track& track) {
        if (!turned.contains(target))
            return;
        if (track.attribute == &attr::position)
            changeKeys(track, [&](const Vec4& position) { return Vec4(turn * Vec3(position) * factor, 0); });
        else if (track.attribute == &attr::rotation)
            changeKeys(track, [&](const Vec4& rotation) { return componentsOf(turn * quatFromComponents(rotation)); });
        else if (track.attribute == &attr::scale)
            changeKeys(track, [&](const Vec4& scale) { return scale * factor; });
    });
}

/// For a mesh on the top mob itself. Its bones carry one that is skinned.
void turnVertices(SceneBuilder& builder, NodeId id, const Mat3& turn) {
    Node& node = builder.edit(id);
    if (node.attributes.isSet(attr::skinBones))
        return;
    PointMapper mapper(turn);
    mapper.apply(node, attr::shapeVertices);
    mapper.apply(node, attr::shapeNormals);
    for (const NodeId child : node.children) {
        mapper.apply(builder.edit(child), attr::morphOffsets);
        mapper.apply(builder.edit(child), attr::morphNormalOffsets);
    }
    if (determinant(turn) < 0) {
        std::vector<Triangle> triangles;
        for (const Triangle& corners : node.get(attr::shapeTriangles))
            triangles.emplace_back(corners.x, corners.z, corners.y);
        node.set(attr::shapeTriangles, Triangles(std::move(triangles)));
    }
}

/// Some exporters write metres, declare centimetres, and make up for it with a scale of 100 on every root.
bool rootsUndoUnit(const SceneBuilder& builder, const Node& top, double metresPerUnit) {
    int votes = 0;
    for (const NodeId id : top.children) {
        if (const Node& node = *builder.find(id); isPlaced(node)) {
            const double scale = largest(abs(node.get(attr::scale)));
            votes += std::abs(std::log(scale * metresPerUnit)) < std::abs(std::log(scale)) ? 1 : -1;
        }
    }
    return votes > 0 && !top.hasShape();
}

} // namespace

void reframe(SceneBuilder& builder, NodeId top, double metresPerUnit, const Mat3& toYUp) {
    const std::vector<NodeId> nodes = subtreeOf(builder, top);
    const double rootScale = rootsUndoUnit(builder, *builder.find(top), metresPerUnit) ? metresPerUnit : 1;
    if (rootScale != metresPerUnit)
        scaleLengths(builder, nodes, metresPerUnit);
    if (toYUp == Mat3(1) && rootScale == 1)
        return;
    const double mirror = determinant(toYUp) < 0 ? -1 : 1;
    turnChildren(builder, nodes, normalize(quat_cast(toYUp * mirror)), rootScale * mirror);
    turnVertices(builder, top, toYUp);
}

} // namespace orrery
