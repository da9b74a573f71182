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
    /// False wherever the outside can be seen, as through the mouth of a cup.
    bool contains(const Vec3& point) const;

private:
    Mat3 axes_{1};
    MeshPointer surface_;
    MeshPointer solid_;
};

/// Negative if the triangles face inwards.
double volumeWithin(const Mesh& mesh);
double surfaceAreaOf(const Mesh& mesh);
/// Along its normal.
Vec3 areaOf(const Mesh& mesh, const Triangle& triangle);
MeshPointer turned(const Mesh& mesh, const Mat3& rotation);

} // namespace orrery
