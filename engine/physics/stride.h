#pragma once

#include "engine/core/math.h"
#include "engine/core/portable_math.h"

#include <optional>

namespace orrery {

/// What a character sets out to do in one step.
struct Stride {
    Vec3 velocity{0}; // Its part across gravity is walked, and its part against gravity is a jump from the ground.
    Vec3 gravity{0};  // Without any, the character flies at the whole velocity.
    double seconds = 1.0 / 120;
    double stepHeight = 0.3;
    double maxSlope = 45;       // Degrees.
    bool isFlat = false;        // It stays in its XY plane.
    std::optional<Quat> facing; // The rotation that it turns to.
    std::optional<Vec3> goal;   // Where its stand-in has got to. Across gravity it follows, and walks on from there.
    bool climbsLoose = false;   // Otherwise the only loose thing that it climbs is the one that it stands on.
};

/// Directions as a character feels them. Heights are measured against gravity.
class Upright {
public:
    explicit Upright(const Stride& stride)
        : isFlat_(stride.isFlat), gravity_(length(inPlane(stride.gravity))),
          up_(gravity_ > 0 ? inPlane(stride.gravity) / -gravity_ : Vec3(0)),
          slope_(portable::sinCosDegrees(stride.maxSlope)) {}

    double gravity() const { return gravity_; }
    /// Zero without gravity.
    const Vec3& up() const { return up_; }
    Vec3 inPlane(const Vec3& vector) const { return {vector.x, vector.y, isFlat_ ? 0 : vector.z}; }
    double heightOf(const Vec3& vector) const { return dot(vector, up_); }
    Vec3 across(const Vec3& vector) const { return vector - heightOf(vector) * up_; }
    bool isGentle(const Vec3& normal) const { return heightOf(normal) >= slope_.cos - 1e-6; }
    /// How far the steepest ground that it stands on falls over a level distance.
    double greatestDrop(double distance) const { return distance * slope_.sin / slope_.cos; }
    /// With the height that keeps a level motion on gentle ground.
    Vec3 along(const Vec3& motion, const Vec3& ground) const {
        return motion - up_ * (dot(motion, ground) / heightOf(ground));
    }

private:
    bool isFlat_;
    double gravity_;
    Vec3 up_;
    portable::SinCos slope_;
};

} // namespace orrery
