#pragma once

#include "engine/physics/contacts/solids.h"

#include <optional>

namespace orrery::rigid {

/// A collider as convex pieces, in the frame of its node.
class BodyShape {
public:
    /// A way out of the solid cells of a terrain.
    struct Exit {
        Vec3 point{0};
        Vec3 normal{0};
    };

    /// With a tilt, it is turned by that and seen along Z. Everyone who asks for the same one shares it.
    static std::shared_ptr<const BodyShape> of(const std::shared_ptr<const Collider>& collider,
                                               const std::optional<Quat>& tilt);
    BodyShape(std::shared_ptr<const Collider> collider, const std::optional<Quat>& tilt);

    const Collider& collider() const { return *collider_; }
    const Bounds& bounds() const { return bounds_; }
    /// Roughly that of its thinnest solid. Tolerances are shares of it.
    double thickness() const { return thickness_; }
    bool hasSheets() const { return !sheets_.empty(); }
    bool isTerrain() const { return isTerrain_; }
    /// Null unless it is one solid and nothing else.
    const Piece* onlyPiece() const { return solids_.pieces.size() == 1 && !hasSheets() ? &solids_.pieces[0] : nullptr; }
    /// No point of it is further from this one.
    double reachFrom(const Vec3& point) const;

    /// With the shape at `frame`: at least the pieces that a box meets on its way.
    void findPieces(const Basis& frame, const Bounds& start, const Vec3& travel, std::vector<Piece>& found) const;
    /// The nearest along an axis of the cells, if the point is in a solid one.
    std::optional<Exit> exitFrom(const Basis& frame, const Vec3& point) const;

private:
    /// Triangles, or lines, without an inside.
    struct Sheet {
        MeshPointer mesh;
        Basis frame; // It may stretch.
        Bounds bounds;
        std::uint32_t part = 0;
    };

    void addShadow(const ColliderPart& part, const Quat& tilt, std::uint32_t number);
    void addSheet(MeshPointer mesh, const Basis& frame, std::uint32_t part);
    void measure(bool isFlat);

    std::shared_ptr<const Collider> collider_;
    Solids solids_;
    std::vector<Bounds> solidBounds_;
    std::vector<Sheet> sheets_;
    Bounds bounds_;
    double thickness_ = 1;
    bool isTerrain_ = false;
};

} // namespace orrery::rigid
