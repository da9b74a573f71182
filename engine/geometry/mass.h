#pragma once

#include "engine/geometry/collider.h"

namespace orrery {

/// How a solid of even density is spread.
struct Matter {
    double volume = 0;
    Vec3 centre{0};
    Mat3 covariance{0}; // The mean of x xᵀ about the centre.

    /// Of a primitive or a closed mesh, with its scale.
    static Matter of(const Shape& shape);
    /// Of a closed mesh. One without a volume weighs as a thin box.
    static Matter within(const Mesh& mesh);
    static Matter within(std::span<const MeshPointer> meshes);
    static Matter sum(std::span<const Matter> parts);

    Matter at(const Placement& placement) const;
    MassDistribution distribution() const;
};

} // namespace orrery
