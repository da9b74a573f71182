#pragma once

#include "engine/geometry/collider.h"

namespace orrery {

/// The space inside some shapes, whose triangles may be loose, repeated, inside out, or leave holes.
class Enclosure {
public:
    explicit Enclosure(std::span<const ColliderRecipe::Source> sources);

    /// Those along which most of its flat faces lie. `surface` and `contains` work in their frame.
    const Mat3& axes() const { return axes_; }
    /// Facing outwards on the whole, and with fewer triangles if the shapes have very many.
    const Mesh& surface() const { return *surface_; }
    /// All the triangles if they close around a volume, and otherwise null.
    const MeshPointer& solid() const { return solid_; }
    /// The parts of `solid` that share no vertex. None if there are more than `most`, or if one is a cavity.
    std::vector<MeshPointer> separateSolids(std::size_t most) const;
    /// False wherever the outside can be seen, as through the mouth of a cup.
    bool contains(const Vec3& point) const;
    /// How far the point is outside, or `least` if that is more.
    double gapAt(const Vec3& point, double least) const;

private:
    Mat3 axes_{1};
    MeshPointer surface_;
    MeshPointer solid_;
};

/// From a point to the triangle between the origin and the ends of two sides.
double distanceToTriangle(const Vec3& point, const Vec3& first, const Vec3& second);
/// The same as `Enclosure::solid`, without the rest.
MeshPointer solidOf(std::span<const ColliderRecipe::Source> sources);
/// Negative if the triangles face inwards.
double volumeWithin(const Mesh& mesh);
double surfaceAreaOf(const Mesh& mesh);
/// Along its normal.
Vec3 areaOf(const Mesh& mesh, const Triangle& triangle);
MeshPointer mapped(const Mesh& mesh, const Mat3& linear);

} // namespace orrery
