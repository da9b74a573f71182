#pragma once

#include "engine/core/result.h"
#include "engine/geometry/proximity.h"
#include "engine/physics/body.h"
#include "engine/physics/layers.h"
#include "engine/physics/query_kind.h"

namespace orrery {

/// Each kind reads only the fields that it needs.
struct Query {
    QueryKind kind = QueryKind::Raycast;
    Vec3 origin{0};
    Vec3 direction{0, -1, 0}; // Of any length.
    double maxDistance = 10'000;
    Vec3 end{0}; // Of a linecast, in place of the two above.
    double radius = 0.5;
    double halfHeight = 0.5; // Of a capsule's straight part, along its own Y.
    Vec3 halfExtents{0.5};
    Quat rotation = noRotation;
    LayerMask layers;

    bool operator==(const Query&) const = default;
};

struct QueryTraits {
    enum class Form : std::uint8_t { Point, Sphere, Capsule, Box };
    enum class Motion : std::uint8_t { Still, Direction, Line };

    std::string_view name; // `sphere-cast`.
    Form form = Form::Point;
    Motion motion = Motion::Still;
    bool listsAll = false; // Otherwise it stops at the nearest hit.

    bool isCast() const { return motion != Motion::Still; }
};

/// In the order of QueryKind.
std::span<const QueryTraits> queryKinds();
const QueryTraits& traitsOf(QueryKind kind);

/// Where a query goes, whichever fields say so.
struct Course {
    Line line;         // Its direction has unit length.
    double length = 0; // Zero for an overlap.
};

/// Fails for a query that makes no sense, and names the field.
Result<Course> courseOf(const Query& query);
/// The sphere, capsule or box about the origin, before `rotation`. Null for a ray or a line.
std::shared_ptr<const Collider> volumeOf(const Query& query);

struct Hit {
    std::size_t target = 0; // An index into the targets; for a query of a moment, an occurrence.
    bool isTerrain = false; // Programs are then given no owner.
    Vec3 point{0};          // This and the normal come from casts only.
    Vec3 normal{0};
    double distance = 0; // For an overlap, from its origin to the middle of the body.
    int layer = 0;       // The body's at that moment.
};

/// In order of precedence.
enum class SkipReason : std::uint8_t {
    OtherWorld,
    Trigger,
    Character,
    Terrain,
    LayerMask,
    StartedInside,
    TooFar,
    NoCollider,
    NotReported // By another program, in whose query it was nevertheless in the way.
};

/// Something along a query that it did not hit.
struct Skipped {
    std::size_t target = 0;
    SkipReason reason = SkipReason::NoCollider;
    double distance = 0;
    std::size_t body = noIndex; // For `NoCollider`: the one, if any, whose collider fails to cover the target.
    int layer = 0;              // The body's at that moment.
};

/// Both lists are nearest first, and name a body once. A query that stops at the nearest hit lists only what it
/// skipped up to there.
struct QueryResult {
    std::vector<Hit> hits;
    std::vector<Skipped> skipped;
};

/// `layer_mask`, as programs read it.
std::string_view nameOf(SkipReason reason);

struct QueryTarget {
    enum class Role : std::uint8_t { Solid, Trigger, Character, Terrain };

    PosedCollider shape;
    Role role = Role::Solid;
    int layer = 0;
    bool isInWorld = true;
};

constexpr QueryTarget::Role roleOf(BodyType type, bool isTrigger, bool isTerrain) {
    using enum QueryTarget::Role;
    if (isTrigger)
        return Trigger;
    if (isTerrain)
        return Terrain;
    return type == BodyType::Character ? Character : Solid;
}

/// Leaving out the skipped list spares the geometry of everything that could not be hit anyway.
enum class Explain : bool { No, Yes };

Result<QueryResult> runQuery(std::span<const QueryTarget> targets, const Query& query, Explain explain = Explain::Yes);

} // namespace orrery
