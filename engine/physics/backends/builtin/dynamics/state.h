#pragma once

#include "engine/physics/backends/builtin/collision/shape.h"

#include <limits>

/// All that a world remembers, as plain values: a copy of it is a checkpoint.
namespace orrery::builtin {

using Index = std::uint32_t;
inline constexpr Index nobody = std::numeric_limits<Index>::max();

/// How a body moves within a step.
struct Motion {
    Vec velocity; // Of its centre of mass.
    Vec spin;
    Vec moved; // These two add up the substeps so far.
    Vec turned;
};

/// What does not change while a body exists.
struct Build {
    enum class Kind : std::uint8_t { Static, Kinematic, Dynamic };

    Kind kind = Kind::Static;
    std::shared_ptr<const Shape> shape; // Null if it makes no contacts.
    Vec centre;                         // Of mass, in the shape's frame.
    Fixed mass = 1;
    Mat inverseInertia = Mat::zero();   // Of one kilogram.
    std::optional<Mat> lopsidedInertia; // In any proportion, and only if its spin can wobble.
    Vec freeToMove = splat(1);          // 1 or 0 for each axis of the world.
    Vec freeToTurn = splat(1);
    Fixed rootOfFriction;
    Fixed restitution;
    Fixed velocityKept = 1; // In a step.
    Fixed spinKept = 1;
    std::uint32_t layerBit = 1;
    std::uint32_t ignoredLayers = 0;
    Index carrier = nobody;
    bool isContinuous = false;
};

struct Placing {
    Vec position;
    Rotation rotation;

    bool operator==(const Placing&) const = default;
};

struct Body {
    std::shared_ptr<const Build> build; // Null where no body has the number.
    Placing place;                      // Of its centre of mass.
    Motion motion;
    std::optional<Placing> target; // Of a kinematic body that is moving.
    std::optional<Vec> ownGravity;
    int idleSteps = 0;
    bool isAsleep = false;
    bool isNew = true;
    bool isPushed = false; // By an impulse since the last step.

    bool isDynamic() const { return build && build->kind == Build::Kind::Dynamic; }
    bool moves() const { return isDynamic() ? !isAsleep : target.has_value(); }
    void wake() {
        isAsleep = false;
        idleSteps = 0;
    }
};

/// A multiplier is kept as the change of speed that it would give the pair's reduced mass, so that feathers and
/// ships are solved with the same precision.
struct Manifold {
    struct Point {
        Vec armA; // From each centre of mass.
        Vec armB;
        Fixed gap;
        Fixed multiplier; // Of the last substep.
        Fixed total;      // Of the last step.
    };

    Index a = 0;
    Index b = 0;
    Vec normal; // From `b` towards `a`.
    Few<Point, 4> points;
    Vec friction; // These two are multipliers too.
    Fixed twist;
    bool isTouching = false; // Now or by the end of the step.

    std::pair<Index, Index> pair() const { return std::minmax(a, b); }
};

struct Joint {
    enum class Kind : std::uint8_t { Fixed, Point, Hinge, Slider, Spring };

    Kind kind = Kind::Fixed;
    Index a = 0;
    Index b = nobody;
    Placing inA; // Its frame, about each centre of mass.
    Placing inB;
    bool collides = false;
    std::optional<std::pair<Fixed, Fixed>> limits;
    Fixed motorStrength; // These three are divided by the reduced mass.
    Fixed stiffness;
    Fixed damping;
    Fixed motorSpeed;

    Fixed angle; // Of a hinge, with its whole turns.
    Vec push;    // The multipliers of the last substep on `a`: at its anchor, and about it.
    Vec twist;
    std::array<Fixed, 3> axial; // Those of the motor or spring, and of each limit.
    Vec totalPush;              // Of the last step.
};

struct State {
    Fixed stepsPerSecond = 120;
    int substeps = 8;
    Vec gravity;
    std::vector<Body> bodies;
    std::vector<std::optional<Joint>> joints;
    std::vector<Manifold> manifolds; // In order of pair.

    Interval step() const { return Interval(stepsPerSecond); }
    Interval substep() const { return Interval(stepsPerSecond * substeps); }
};

} // namespace orrery::builtin
