#include "engine/io/importer/gltf/physics/shapes.h"

#include "engine/core/primitive_meshes.h"
#include "engine/geometry/convex_hull.h"
#include "engine/io/gltf_physics/vocabulary.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/node_shape.h"

#include <algorithm>

namespace orrery::gltf {
namespace {

constexpr double endlessPlane = 2000;

class ShapeReader {
public:
    ShapeReader(const Fields& sizes, Dialect dialect) : sizes_(sizes), isOmi_(dialect == Dialect::Omi) {}

    Result<Node> read(const std::string& type) && {
        if (type == "box")
            setBox(ShapeType::Box, sizes_.vector("size").value_or(Vec3(1)));
        else if (type == "sphere")
            setRound(ShapeType::Sphere, lengthOf("radius", 0.5));
        else if (type == "capsule" || type == "cylinder")
            readUpright(type == "capsule");
        else if (type == "plane")
            readPlane();
        else
            return fail("its type \"{}\" is unknown", type);
        if (isDegenerate_)
            return fail("it has no size");
        return std::move(node_);
    }

private:
    double lengthOf(const std::string& key, double usual) const { return sizes_.number(key).value_or(usual); }

    double storable(double length) {
        isDegenerate_ |= length <= 0;
        return std::clamp(length, attr::shapeSize.range.min, attr::shapeSize.range.max);
    }

    void setBox(ShapeType type, const Vec3& size) {
        node_.set(attr::shapeType, toValue(type));
        node_.set(attr::shapeSize, Vec3(storable(size.x), storable(size.y), storable(size.z)));
    }

    void setRound(ShapeType type, double radius, std::optional<double> height = std::nullopt) {
        node_.set(attr::shapeType, toValue(type));
        node_.set(attr::shapeRadius, storable(radius));
        if (height)
            node_.set(attr::shapeHeight, storable(*height));
    }

    void readPlane() {
        if (!sizes_.has("sizeX") || !sizes_.has("sizeZ"))
            sizes_.warn(fmt::format("has no end, and is made {} m wide", endlessPlane));
        setBox(ShapeType::Plane, {lengthOf("sizeX", endlessPlane), 1, lengthOf("sizeZ", endlessPlane)});
    }

    void readUpright(bool isCapsule) {
        const double radius = lengthOf("radius", isOmi_ ? 0.5 : 0.25);
        const double bottom = lengthOf("radiusBottom", radius);
        const double top = lengthOf("radiusTop", radius);
        // While OMI's capsules had one radius, their height included the caps.
        const bool hasCapsWithin = isCapsule && isOmi_ && sizes_.has("radius");
        const double height = lengthOf("height", !isOmi_ ? 0.5 : isCapsule && !hasCapsWithin ? 1 : 2);
        isDegenerate_ = std::min({bottom, top, height}) < 0 || std::max(bottom, top) == 0;
        if (bottom == top && isCapsule)
            setRound(ShapeType::Capsule, top,
                     hasCapsWithin ? height : gltf_physics::tidied(height + 2 * top, gltf_physics::doubleDigits));
        else if (!isCapsule && (bottom == top || top == 0))
            setRound(top == 0 ? ShapeType::Cone : ShapeType::Cylinder, bottom, height);
        else if (!isDegenerate_)
            setTapered(isCapsule, height, bottom, top);
    }

    /// The hull around a ball or a disc at each end.
    void setTapered(bool isCapsule, double height, double bottom, double top) {
        std::vector<Vec3f> points;
        for (const auto& [middle, radius] : {std::pair(-height / 2, bottom), std::pair(height / 2, top)})
            for (const Vec3f& vertex : (isCapsule ? primitive::sphere() : primitive::cylinder())->vertices)
                points.emplace_back(Vec3(0, middle, 0) + 2 * radius * Vec3(vertex) * Vec3(1, isCapsule ? 1 : 0, 1));
        setMesh(node_, *convexHull(Points(std::move(points))));
        node_.set(attr::shapeCollision, toValue(ShapeCollision::Hull));
    }

    const Fields& sizes_;
    bool isOmi_;
    Node node_{"Collider"};
    bool isDegenerate_ = false;
};

} // namespace

std::optional<Geometry> shapeFrom(const Fields& entry, Dialect dialect, std::size_t meshCount) {
    const std::string type = entry.text("type");
    const Fields sizes = entry.has(type) ? entry.object(type) : entry;
    if (type == "trimesh" || type == "convex" || type == "hull") {
        if (const auto mesh = sizes.index("mesh", meshCount))
            return Geometry{.mesh = *mesh, .isHull = type != "trimesh"};
        entry.warn("is left out: it has no mesh");
    } else if (auto shape = ShapeReader(sizes, dialect).read(type)) {
        return Geometry{*std::move(shape)};
    } else {
        entry.warn("is left out: " + shape.error().message);
    }
    return std::nullopt;
}

} // namespace orrery::gltf
