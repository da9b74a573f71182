#pragma once

#include "recorders/bullet/basics.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>

#include <cmath>
#include <unordered_map>
#include <vector>

namespace orrery::detail {

/// Names what Bullet keeps protected, as do the other structs of this form.
struct TerrainFields : btHeightfieldTerrainShape {
    using btHeightfieldTerrainShape::getRawHeightFieldValue;
    using btHeightfieldTerrainShape::m_flipQuadEdges;
    using btHeightfieldTerrainShape::m_heightStickLength;
    using btHeightfieldTerrainShape::m_heightStickWidth;
    using btHeightfieldTerrainShape::m_localOrigin;
    using btHeightfieldTerrainShape::m_useDiamondSubdivision;
    using btHeightfieldTerrainShape::m_useZigzagSubdivision;
};

struct PlacedShape {
    OrreryShape shape;
    btTransform pose = btTransform::getIdentity();
    btVector3 scale{1, 1, 1};
    bool isSampled = false;
};

/// Describes Bullet's shapes, and holds the data that the descriptions point to.
class ShapeStore {
public:
    PlacedShape describe(const btCollisionShape& shape) {
        if (const auto known = described_.find(&shape); known != described_.end())
            return known->second;
        return described_.emplace(&shape, describeAnew(shape)).first->second;
    }

    /// With its pose and scale inside it.
    OrreryShape whole(const PlacedShape& placed) {
        if (placed.pose == btTransform::getIdentity() && placed.scale == btVector3(1, 1, 1))
            return placed.shape;
        return orreryCompound(&parts_.emplace_back(1, partOf(placed, btTransform::getIdentity())).front(), 1);
    }

private:
    using Numbers = std::vector<float>;

    static OrreryPart partOf(const PlacedShape& placed, const btTransform& in) {
        return {placed.shape, poseOf(in * placed.pose), vecOf(placed.scale), OrreryCollidesAndIsDrawn, {}};
    }

    static void append(Numbers& numbers, const btVector3& point) {
        for (int axis = 0; axis < 3; ++axis)
            numbers.push_back(static_cast<float>(point[axis]));
    }

    /// Takes Y to that axis, and keeps the axes in their cyclic order.
    static btTransform standingAlong(int axis) {
        if (axis == 1)
            return btTransform::getIdentity();
        return btTransform(axis == 0 ? btMatrix3x3(0, 1, 0, 0, 0, 1, 1, 0, 0) : btMatrix3x3(0, 0, 1, 1, 0, 0, 0, 1, 0));
    }

    static PlacedShape scaled(PlacedShape placed, const btVector3& scale) {
        placed.pose.getOrigin() *= scale;
        placed.scale *= scale;
        return placed;
    }

    PlacedShape describeAnew(const btCollisionShape& shape) {
        switch (shape.getShapeType()) {
        case BOX_SHAPE_PROXYTYPE: {
            const btVector3 size = static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin().absolute() * 2;
            return {orreryBox(size.x(), size.y(), size.z())};
        }
        case SPHERE_SHAPE_PROXYTYPE: return {orrerySphere(static_cast<const btSphereShape&>(shape).getRadius())};
        case CAPSULE_SHAPE_PROXYTYPE: {
            const auto& capsule = static_cast<const btCapsuleShape&>(shape);
            return {orreryCapsule(capsule.getRadius(), 2 * capsule.getHalfHeight()),
                    standingAlong(capsule.getUpAxis())};
        }
        case CYLINDER_SHAPE_PROXYTYPE: {
            const auto& cylinder = static_cast<const btCylinderShape&>(shape);
            return {orreryCylinder(cylinder.getRadius(), 2 * cylinder.getHalfExtentsWithMargin()[cylinder.getUpAxis()]),
                    standingAlong(cylinder.getUpAxis())};
        }
        case CONE_SHAPE_PROXYTYPE: return cone(static_cast<const btConeShape&>(shape));
        case STATIC_PLANE_PROXYTYPE: return plane(static_cast<const btStaticPlaneShape&>(shape));
        case MULTI_SPHERE_SHAPE_PROXYTYPE: return spheres(static_cast<const btMultiSphereShape&>(shape));
        case TRIANGLE_SHAPE_PROXYTYPE:
        case TETRAHEDRAL_SHAPE_PROXYTYPE:
        case CONVEX_HULL_SHAPE_PROXYTYPE:
        case CONVEX_POINT_CLOUD_SHAPE_PROXYTYPE: return polyhedron(static_cast<const btPolyhedralConvexShape&>(shape));
        case CONVEX_TRIANGLEMESH_SHAPE_PROXYTYPE:
            return hullOfMesh(static_cast<const btConvexTriangleMeshShape&>(shape));
        case UNIFORM_SCALING_SHAPE_PROXYTYPE: {
            const auto& scaling = static_cast<const btUniformScalingShape&>(shape);
            return scaled(describe(*scaling.getChildShape()), btVector3(1, 1, 1) * scaling.getUniformScalingFactor());
        }
        case TRIANGLE_MESH_SHAPE_PROXYTYPE:
        case MULTIMATERIAL_TRIANGLE_MESH_PROXYTYPE:
            return scaled({mesh(*static_cast<const btTriangleMeshShape&>(shape).getMeshInterface())},
                          shape.getLocalScaling());
        case SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE:
            return scaled(describe(*static_cast<const btScaledBvhTriangleMeshShape&>(shape).getChildShape()),
                          shape.getLocalScaling());
        case GIMPACT_SHAPE_PROXYTYPE: return gimpact(static_cast<const btGImpactShapeInterface&>(shape));
        case TERRAIN_SHAPE_PROXYTYPE: return terrain(static_cast<const btHeightfieldTerrainShape&>(shape));
        case COMPOUND_SHAPE_PROXYTYPE: return compound(static_cast<const btCompoundShape&>(shape), true);
        case EMPTY_SHAPE_PROXYTYPE: return {orreryCompound(nullptr, 0)};
        default: return shape.isConvex() ? sampled(static_cast<const btConvexShape&>(shape)) : unknown(shape);
        }
    }

    OrreryShape hull(Numbers points, double margin) {
        const Numbers& kept = numbers_.emplace_back(std::move(points));
        return kept.empty() ? orreryCompound(nullptr, 0) : orreryHull(kept.data(), kept.size() / 3, margin);
    }

    /// Unlike that of a box or a cylinder, its margin lies outside it.
    PlacedShape cone(const btConeShape& shape) {
        const btTransform pose = standingAlong(shape.getConeUpIndex());
        if (shape.getMargin() == 0)
            return {orreryCone(shape.getRadius(), shape.getHeight()), pose};
        constexpr int sides = 64;
        Numbers points;
        append(points, {0, shape.getHeight() / 2, 0});
        for (int side = 0; side < sides; ++side) {
            const btScalar angle = SIMD_2_PI * btScalar(side) / sides;
            append(points,
                   {shape.getRadius() * btCos(angle), -shape.getHeight() / 2, shape.getRadius() * btSin(angle)});
        }
        return {hull(std::move(points), shape.getMargin()), pose};
    }

    static PlacedShape plane(const btStaticPlaneShape& shape) {
        const btVector3& normal = shape.getPlaneNormal();
        return {orreryPlane(), btTransform(shortestArcQuat({0, 1, 0}, normal), normal * shape.getPlaneConstant())};
    }

    PlacedShape spheres(const btMultiSphereShape& shape) {
        const int count = shape.getSphereCount();
        const btVector3& scale = shape.getLocalScaling();
        if (count == 1)
            return scaled({orrerySphere(shape.getSphereRadius(0)), shifted(shape.getSpherePosition(0))}, scale);
        if (count != 2 || shape.getSphereRadius(0) != shape.getSphereRadius(1) ||
            scale != btVector3(1, 1, 1) * scale.x())
            return sampled(shape);
        const btVector3 &first = shape.getSpherePosition(0), &second = shape.getSpherePosition(1);
        return scaled({orreryCapsule(shape.getSphereRadius(0), first.distance(second)),
                       btTransform(basisAlong(second - first), (first + second) / 2) * standingAlong(2)},
                      scale);
    }

    PlacedShape polyhedron(const btPolyhedralConvexShape& shape) {
        Numbers points;
        for (int index = 0; index < shape.getNumVertices(); ++index) {
            btVector3 point;
            shape.getVertex(index, point);
            append(points, point);
        }
        return {hull(std::move(points), shape.getMargin())};
    }

    PlacedShape hullOfMesh(const btConvexTriangleMeshShape& shape) {
        const OrreryShape unscaled = mesh(*shape.getMeshInterface());
        Numbers points;
        for (const float* point = unscaled.numbers; point < unscaled.numbers + unscaled.numberCount; point += 3)
            append(points, btVector3(point[0], point[1], point[2]) * shape.getLocalScaling());
        return {hull(std::move(points), shape.getMargin())};
    }

    /// The hull of its furthest points in many directions.
    PlacedShape sampled(const btConvexShape& shape) {
        constexpr int reach = 3;
        Numbers points;
        for (int x = -reach; x <= reach; ++x)
            for (int y = -reach; y <= reach; ++y)
                for (int z = -reach; z <= reach; ++z)
                    if (std::abs(x) == reach || std::abs(y) == reach || std::abs(z) == reach)
                        append(points, shape.localGetSupportingVertex(
                                           btVector3(btScalar(x), btScalar(y), btScalar(z)).normalized()));
        PlacedShape placed{hull(std::move(points), 0)};
        placed.isSampled = true;
        return placed;
    }

    static PlacedShape unknown(const btCollisionShape& shape) {
        btVector3 least;
        btVector3 most;
        shape.getAabb(btTransform::getIdentity(), least, most);
        return {orreryUnknownShape(shape.getName(), vecOf(least), vecOf(most))};
    }

    template <class Number>
    static Number numberAt(const unsigned char* bytes, size_t index) {
        Number number;
        std::memcpy(&number, bytes + index * sizeof number, sizeof number);
        return number;
    }

    /// Only the vertices that triangles name are read, since Bullet lets a program miscount the others.
    static void appendMeshPart(const btStridingMeshInterface& source, int part, Numbers& points,
                               std::vector<uint32_t>& triangles) {
        const unsigned char* vertices = nullptr;
        const unsigned char* indices = nullptr;
        int vertexCount = 0, vertexStride = 0, indexStride = 0, triangleCount = 0;
        PHY_ScalarType vertexType = PHY_FLOAT, indexType = PHY_INTEGER;
        source.getLockedReadOnlyVertexIndexBase(&vertices, vertexCount, vertexType, vertexStride, &indices, indexStride,
                                                triangleCount, indexType, part);
        std::unordered_map<uint32_t, uint32_t> renumbered;
        for (int triangle = 0; triangle < triangleCount; ++triangle, indices += indexStride) {
            for (size_t corner = 0; corner < 3; ++corner) {
                const uint32_t index = indexType == PHY_SHORT   ? numberAt<uint16_t>(indices, corner)
                                       : indexType == PHY_UCHAR ? numberAt<uint8_t>(indices, corner)
                                                                : numberAt<uint32_t>(indices, corner);
                const auto [place, isNew] = renumbered.try_emplace(index, static_cast<uint32_t>(points.size() / 3));
                const unsigned char* vertex = vertices + std::ptrdiff_t{vertexStride} * index;
                for (size_t axis = 0; isNew && axis < 3; ++axis)
                    points.push_back(vertexType == PHY_DOUBLE ? static_cast<float>(numberAt<double>(vertex, axis))
                                                              : numberAt<float>(vertex, axis));
                triangles.push_back(place->second);
            }
        }
        source.unLockReadOnlyVertexBase(part);
    }

    OrreryShape mesh(const btStridingMeshInterface& source) {
        Numbers& points = numbers_.emplace_back();
        std::vector<uint32_t>& triangles = indices_.emplace_back();
        for (int part = 0; part < source.getNumSubParts(); ++part)
            appendMeshPart(source, part, points, triangles);
        return orreryMesh(points.data(), points.size() / 3, triangles.data(), triangles.size() / 3);
    }

    PlacedShape gimpact(const btGImpactShapeInterface& shape) {
        if (shape.getGImpactShapeType() == CONST_GIMPACT_TRIMESH_SHAPE)
            return scaled({mesh(*static_cast<const btGImpactMeshShape&>(shape).getMeshInterface())},
                          shape.getLocalScaling());
        return shape.getGImpactShapeType() == CONST_GIMPACT_COMPOUND_SHAPE
                   ? compound(shape, shape.childrenHasTransform())
                   : unknown(shape);
    }

    template <class Compound>
    PlacedShape compound(const Compound& shape, bool hasTransforms) {
        std::vector<OrreryPart> parts;
        bool isSampled = false;
        for (int index = 0; index < shape.getNumChildShapes(); ++index) {
            const PlacedShape child = describe(*shape.getChildShape(index));
            parts.push_back(partOf(child, hasTransforms ? shape.getChildTransform(index) : btTransform::getIdentity()));
            isSampled = isSampled || child.isSampled;
        }
        const std::vector<OrreryPart>& kept = parts_.emplace_back(std::move(parts));
        PlacedShape placed{orreryCompound(kept.data(), kept.size())};
        placed.isSampled = isSampled;
        return placed;
    }

    PlacedShape terrain(const btHeightfieldTerrainShape& shape) {
        const int up = shape.getUpAxis();
        const bool isTransposed = up != 1; // By standingAlong.
        const int width = shape.*&TerrainFields::m_heightStickWidth;
        const int length = shape.*&TerrainFields::m_heightStickLength;
        const int columns = isTransposed ? length : width, rows = isTransposed ? width : length;
        const btTransform pose = standingAlong(up);
        const btVector3 scale = shape.getLocalScaling() * pose.getBasis();
        const btScalar middle = (shape.*&TerrainFields::m_localOrigin)[up];

        Numbers& heights = numbers_.emplace_back();
        for (int row = 0; row < rows; ++row)
            for (int column = 0; column < columns; ++column)
                heights.push_back(
                    static_cast<float>(scale.y() * ((shape.*&TerrainFields::getRawHeightFieldValue)(
                                                        isTransposed ? row : column, isTransposed ? column : row) -
                                                    middle)));
        const bool isFlipped = shape.*&TerrainFields::m_flipQuadEdges;
        const bool isDiamond = shape.*&TerrainFields::m_useDiamondSubdivision;
        const OrreryDiagonal diagonal = isFlipped ? OrreryThrough : isDiamond ? OrreryThroughFirst : OrreryAcross;
        OrreryShape field = orreryHeightField(heights.data(), static_cast<size_t>(columns), static_cast<size_t>(rows),
                                              btFabs(scale.x()), btFabs(scale.z()), diagonal);
        if (!isFlipped && shape.*&TerrainFields::m_useZigzagSubdivision)
            field = zigzag(field, isTransposed);
        return {field, pose, btVector3(scale.x() < 0 ? -1 : 1, 1, scale.z() < 0 ? -1 : 1)};
    }

    /// Every other row of cells is split through its least corners, which only a mesh can say.
    OrreryShape zigzag(const OrreryShape& field, bool isTransposed) {
        const auto columns = static_cast<uint32_t>(field.columns);
        const auto rows = static_cast<uint32_t>(field.numberCount / field.columns);
        Numbers& points = numbers_.emplace_back();
        std::vector<uint32_t>& triangles = indices_.emplace_back();
        for (uint32_t at = 0; at < field.numberCount; ++at) {
            const uint32_t row = at / columns, column = at % columns, below = at + columns;
            points.insert(points.end(),
                          {static_cast<float>((column - (columns - 1) / 2.0) * field.sizes[0]), field.numbers[at],
                           static_cast<float>((row - (rows - 1) / 2.0) * field.sizes[1])});
            if (row + 1 == rows || column + 1 == columns)
                continue;
            if ((isTransposed ? column : row) % 2 == 0 ||
                (field.diagonal == OrreryThroughFirst && (row + column) % 2 == 0))
                triangles.insert(triangles.end(), {at, below, below + 1, at, below + 1, at + 1});
            else
                triangles.insert(triangles.end(), {at, below, at + 1, at + 1, below, below + 1});
        }
        return orreryMesh(points.data(), points.size() / 3, triangles.data(), triangles.size() / 3);
    }

    std::unordered_map<const btCollisionShape*, PlacedShape> described_;
    std::vector<Numbers> numbers_;
    std::vector<std::vector<uint32_t>> indices_;
    std::vector<std::vector<OrreryPart>> parts_;
};

} // namespace orrery::detail
