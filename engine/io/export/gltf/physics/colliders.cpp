#include "engine/io/export/gltf/physics/collider_layout.h"
#include "engine/io/export/gltf/physics/physics_draft.h"
#include "engine/io/gltf_physics/vocabulary.h"
#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/body.h"

#include <algorithm>

namespace orrery::exporting::gltf {
namespace {

using gltf_physics::combineNames;

/// A collider's geometry, and where it lies in the node of an occurrence.
struct PlacedGeometry {
    std::size_t index = 0;
    Transform transform;
    OrderedJson geometry;

    bool isAtItsNode() const {
        return transform.position == Vec3(0) && transform.rotation == noRotation && transform.scale == Vec3(1);
    }
};

OrderedJson shapeEntry(const char* type, const OrderedJson& sizes) {
    return {{"type", type}, {type, sizes}};
}

OrderedJson uprightEntry(const char* type, double height, double bottom, double top) {
    return shapeEntry(
        type, {{"height", jsonNumber(height)}, {"radiusBottom", jsonNumber(bottom)}, {"radiusTop", jsonNumber(top)}});
}

/// Null if glTF has no such shape. Otherwise `scale` becomes what is left for its node to do.
OrderedJson implicitShapeOf(const Shape& shape, Vec3& scale) {
    const Vec3 size = abs(shape.meshScale);
    const double radius = size.x / 2;
    switch (shape.type) {
    case ShapeType::Box: scale = Vec3(1); return shapeEntry("box", {{"size", exactly(size)}});
    case ShapeType::Sphere:
    case ShapeType::Ellipsoid: scale = size / size.x; return shapeEntry("sphere", {{"radius", jsonNumber(radius)}});
    case ShapeType::Capsule: {
        constexpr double leastStraight = 1e-9; // glTF forbids none.
        scale = size / size.x;
        const double height = gltf_physics::tidied(shape.mesh->bounds().size().y * size.x, gltf_physics::floatDigits);
        return uprightEntry("capsule", std::max(height - size.x, leastStraight), radius, radius);
    }
    case ShapeType::Cylinder:
    case ShapeType::Cone: {
        scale = {1, 1, size.z / size.x};
        const double tip = shape.type == ShapeType::Cone ? 0 : radius;
        return shape.meshScale.y > 0 ? uprightEntry("cylinder", size.y, radius, tip)
                                     : uprightEntry("cylinder", size.y, tip, radius);
    }
    case ShapeType::None:
    case ShapeType::Pyramid:
    case ShapeType::Prism:
    case ShapeType::Torus:
    case ShapeType::Plane:
    case ShapeType::Mesh: break;
    }
    return nullptr;
}

class ColliderWriter {
public:
    ColliderWriter(PhysicsDraft& draft, std::size_t index)
        : draft_(draft), asset_(draft.file.asset), index_(index), body_(*draft.playback.bodyDefOf(index)),
          recipe_(body_.collider) {
        recipe_.setBodyStretch(Mat3(1)); // Its node has that.
        recipe_.isAnimated = false;
    }

    void write(const OrderedJson& filter) {
        findGeometries();
        if (found_.empty())
            return;
        const bool isTrigger = body_.properties.trigger;
        OrderedJson terms{{"geometry", nullptr}};
        if (!isTrigger)
            terms["physicsMaterial"] = asset_.share("physicsMaterials", material());
        if (!filter.is_null())
            terms["collisionFilter"] = asset_.share("collisionFilters", filter);

        const bool isCompoundTrigger =
            isTrigger && (found_.size() > 1 || found_.front().index != index_ || !found_.front().isAtItsNode());
        std::vector<std::size_t> hosts;
        for (const PlacedGeometry& each : found_) {
            std::size_t node = draft_.file.nodes[each.index];
            if (!each.isAtItsNode() || counts_[each.index] > 1 || (isCompoundTrigger && each.index == index_))
                node = draft_.addHelper(draft_.nodeAt(each.index).name + " collider", node, each.transform);
            terms["geometry"] = each.geometry;
            draft_.physicsOf(hosts.emplace_back(node))[isTrigger ? "trigger" : "collider"] = terms;
        }
        if (isCompoundTrigger)
            draft_.physicsOf(draft_.file.nodes[index_])["trigger"] = {{"nodes", hosts}};
        if (recipe_.type == ColliderType::Mesh && recipe_.dynamic)
            draft_.keep(index_, attr::colliderType);
    }

private:
    void findGeometries() {
        if (body_.isTerrain() && addDrawnMesh(index_, false))
            return;
        if (collidesShapeByShape(body_)) {
            addShape(index_);
            forEachPart(draft_.playback.occurrences(), index_, [&](std::size_t part) { addShape(part); });
            return;
        }
        addParts(index_, recipe_);
        if (!body_.sources.empty() && body_.collider.isAnimated)
            draft_.file.omissions.note("a collider that wraps moving shapes stays as it starts", index_);
    }

    void addShape(std::size_t index) {
        const Surface* surface = collidingShapeOf(*draft_.playback.timeline, index);
        if (!surface)
            return;
        const bool isHull = recipe_.type == ColliderType::Auto && collidesAsHull(draft_.nodeAt(index));
        if (surface->shape.type == ShapeType::Mesh && addDrawnMesh(index, isHull))
            return;
        ColliderRecipe alone{.type = recipe_.type, .dynamic = recipe_.dynamic};
        alone.sources.push_back({.shape = surface->shape, .isHull = isHull});
        addParts(index, alone);
    }

    bool addDrawnMesh(std::size_t index, bool isHull) {
        const std::size_t node = draft_.file.nodes[index];
        const OrderedJson& entry = asset_.at("nodes", node);
        if (!entry.contains("mesh"))
            return false;
        add({index,
             {},
             meshGeometry(entry["mesh"].get<std::size_t>(), isHull, entry.contains("skin") ? node : noIndex)});
        return true;
    }

    void addParts(std::size_t index, const ColliderRecipe& recipe) {
        const auto collider = cook(recipe);
        for (const ColliderPart& part : collider->parts) {
            Transform transform{part.pose.position, part.pose.rotation, part.shape.meshScale};
            const OrderedJson shape = part.convex ? implicitShapeOf(part.shape, transform.scale) : OrderedJson();
            add({index, transform,
                 shape.is_null() ? meshGeometry(addBareMesh(asset_, *part.shape.mesh), part.convex)
                                 : OrderedJson{{"shape", asset_.share("shapes", shape)}}});
        }
    }

    void add(PlacedGeometry geometry) {
        ++counts_[geometry.index];
        found_.push_back(std::move(geometry));
    }

    /// The draft's first form names a node, which need not be in the scene, and its later one a mesh. Both are given.
    OrderedJson meshGeometry(std::size_t mesh, bool isHull, std::size_t node = noIndex) {
        if (node == noIndex)
            node = asset_.share("nodes", {{"name", "Collision mesh"}, {"mesh", mesh}});
        return {{"node", node}, {"mesh", mesh}, {"convexHull", isHull}};
    }

    OrderedJson material() const {
        const Node& node = draft_.nodeAt(index_);
        const auto nameOf = [](Combine way) { return combineNames[static_cast<std::size_t>(way)]; };
        OrderedJson entry{{"staticFriction", jsonNumber(body_.properties.friction)},
                          {"dynamicFriction", jsonNumber(body_.properties.friction)},
                          {"restitution", jsonNumber(body_.properties.restitution)}};
        if (const Combine way = node.get(attr::colliderFrictionCombine); way != Combine::Auto)
            entry["frictionCombine"] = nameOf(way);
        const Combine bounce = node.get(attr::colliderRestitutionCombine);
        entry["restitutionCombine"] = nameOf(bounce == Combine::Auto ? Combine::Maximum : bounce);
        return entry;
    }

    PhysicsDraft& draft_;
    Asset& asset_;
    std::size_t index_;
    const BodyDef& body_;
    ColliderRecipe recipe_;
    std::vector<PlacedGeometry> found_;
    std::map<std::size_t, int> counts_; // By occurrence.
};

} // namespace

void addColliders(PhysicsDraft& draft, std::size_t index, const OrderedJson& filter) {
    ColliderWriter(draft, index).write(filter);
}

} // namespace orrery::exporting::gltf
