#pragma once

#include "engine/geometry/collider.h"
#include "engine/physics/contacts/piece.h"

#include <optional>

namespace orrery::rigid {

/// How the surface of a body moves within a step because its shape changes.
class Morph {
public:
    /// Both colliders have as many parts. With a tilt, they are turned by that and seen along Z.
    Morph(const Collider& from, const Collider& to, const std::optional<Quat>& tilt, double seconds);

    /// Of a point on a piece, with the shape at `frame`.
    Vec3 velocityAt(const Basis& frame, const Piece& piece, const Vec3& point) const;
    double topSpeed() const { return topSpeed_; }

private:
    struct Vertex {
        Vec3 place{0};
        Vec3 velocity{0};
    };
    struct Flow {
        Basis ofPoints;               // From a point to its velocity.
        std::vector<Vertex> vertices; // In place of that, if the mesh itself changes.
    };

    std::vector<Flow> flows_; // By part.
    double topSpeed_ = 0;
};

} // namespace orrery::rigid
