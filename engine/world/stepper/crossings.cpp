#include "engine/world/stepper/crossings.h"

#include "engine/core/turns.h"
#include "engine/geometry/convex.h"

#include <algorithm>
#include <map>

namespace orrery {
namespace {

/// A pair that moves less than this share of its thickness can only graze unseen.
constexpr double slowShare = 0.25;
/// Radians through which a way is taken to be straight.
constexpr double straightTurn = 0.1;
constexpr double mostPieces = 128;

/// Of its thinnest part. Triangles have none.
double thicknessOf(const Collider& collider) {
    double least = infinity;
    for (const ColliderPart& part : collider.parts)
        least = std::min(least, part.convex ? smallest(abs(part.shape.size())) : 0);
    return least;
}

/// The way of one body through the step.
class Trail {
public:
    Trail(const Arrangement& world, const StepHistory& history, std::size_t body)
        : world_(world), body_(body), collider_(*world.colliders[body]), from_(history.before[body].pose),
          to_(world.bodies[body].pose),
          pivot_(world.bodies[body].type == BodyType::Dynamic ? collider_.mass.centre : Vec3(0)),
          knee_(from_.apply(pivot_)) {}

    const Collider& collider() const { return collider_; }
    /// The share of the step after which it bounced, or zero.
    double bounceTime() const { return bounceTime_; }
    double turn() const {
        return from_.rotation == to_.rotation ? 0 : length(turnBetween(from_.rotation, to_.rotation));
    }

    /// About as far as any of its points has gone.
    double travel() const {
        const Quat turn = to_.rotation * conjugate(from_.rotation);
        return distance(from_.apply(pivot_), knee_) + distance(knee_, to_.apply(pivot_)) +
               2 * length(Vec3(turn.x, turn.y, turn.z)) *
                   (distance(collider_.bounds.centre(), pivot_) + collider_.bounds.radius());
    }

    Bounds bounds() const {
        Bounds bounds = shapeAt(0).bounds();
        bounds.add(shapeAt(bounceTime_).bounds());
        bounds.add(shapeAt(1).bounds());
        return bounds.grown(travel() * turn() / 4); // An arc bulges beyond its ends.
    }

    /// It went on at its first velocity for a while, but no further than what it hit, and then at its last.
    void bounce(const Vec3& first, const Vec3& last, std::span<const Contact* const> blows) {
        const Vec3 start = from_.apply(pivot_);
        const Vec3 change = first - last;
        double time = dot(to_.apply(pivot_) - start - last, change) / dot(change, change);
        for (const Contact* blow : blows) {
            const Vec3 normal = blow->a == body_ ? blow->normal : -blow->normal;
            double reach = -infinity;
            for (const ColliderPart& part : collider_.parts)
                reach = std::max(reach, Convex::of(part, from_).reach(-normal));
            if (const double approach = -dot(first, normal); approach > 0)
                time = std::min(time, (-reach - dot(blow->point, normal)) / approach);
        }
        if (time > 0 && time < 1) {
            bounceTime_ = time;
            knee_ = start + time * first;
        }
    }

    /// A keyed body is then found by its keys, so that it keeps to their arcs and curves.
    void followKeys() {
        followsKeys_ = world_.bodies[body_].type == BodyType::Kinematic && keyedPose(0) == from_ && keyedPose(1) == to_;
    }

    PosedCollider shapeAt(double time) const {
        const PosedCollider shape{&collider_, poseAt(time)};
        return world_.def.isFlat ? shape.atDepth(0) : shape;
    }

private:
    Pose keyedPose(double time) const {
        const WorldDef& def = world_.def;
        return def
            .place(def.bodies[body_].transform, (static_cast<double>(world_.step - 1) + time) / def.stepsPerSecond)
            .pose;
    }

    Pose poseAt(double time) const {
        if (time == 0 || time == 1)
            return time == 0 ? from_ : to_;
        if (followsKeys_)
            return keyedPose(time);
        const Quat rotation = from_.rotation == to_.rotation ? to_.rotation : slerp(from_.rotation, to_.rotation, time);
        const Vec3 pivot = time < bounceTime_ ? mix(from_.apply(pivot_), knee_, time / bounceTime_)
                                              : mix(knee_, to_.apply(pivot_), (time - bounceTime_) / (1 - bounceTime_));
        return {pivot - rotation * pivot_, rotation};
    }

    const Arrangement& world_;
    std::size_t body_;
    const Collider& collider_;
    Pose from_;
    Pose to_;
    Vec3 pivot_; // The point of the body that goes straight.
    Vec3 knee_;  // Where that was when it bounced.
    double bounceTime_ = 0;
    bool followsKeys_ = false;
};

/// When they first overlap, as a share of the step. The smaller is swept, piece by piece, as the larger sees it.
std::optional<double> firstOverlap(Trail small, Trail large) {
    const double thickness = thicknessOf(small.collider()) + thicknessOf(large.collider());
    if (small.travel() + large.travel() <= slowShare * thickness)
        return std::nullopt;
    small.followKeys();
    large.followKeys();
    const Bounds& bounds = small.collider().bounds;
    const double turn = small.turn() + large.turn();
    const double finestTurn = std::min(straightTurn, thickness / bounds.radius());
    const int pieces = turn == 0 ? 1 : static_cast<int>(std::min(std::ceil(turn / finestTurn), mostPieces));
    std::vector<double> times{small.bounceTime(), large.bounceTime()};
    for (int piece = 0; piece <= pieces; ++piece)
        times.push_back(static_cast<double>(piece) / pieces);
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());

    for (std::size_t piece = 1; piece < times.size(); ++piece) {
        const double start = times[piece - 1];
        const double end = times[piece];
        PosedCollider moving = small.shapeAt(start);
        const PosedCollider target = large.shapeAt(start);
        if (overlaps(moving, target))
            return start;
        const Pose arrival = target.pose * large.shapeAt(end).pose.inverse() * small.shapeAt(end).pose;
        const Vec3 way = arrival.apply(bounds.centre()) - moving.pose.apply(bounds.centre());
        const double distance = length(way);
        const auto touch = distance > 0 ? obstruction(moving, 0, way / distance, distance, target) : std::nullopt;
        moving.pose.position += way;
        // One that is still inside is left to its true pose, since the sweep leaves out its turn.
        if (touch && !overlaps(moving, target))
            return start + (end - start) * touch->distance / distance;
    }
    return std::nullopt;
}

class CrossingSearch {
public:
    CrossingSearch(const Arrangement& world, const StepHistory& history) : world_(world), history_(history) {}

    bool isSwept(std::size_t body) const {
        const BodyType type = world_.bodies[body].type;
        return type != BodyType::None && !world_.colliders[body]->parts.empty() &&
               (type != BodyType::Dynamic || world_.def.bodies[body].properties.continuous);
    }

    Trail trailOf(std::size_t body) {
        Trail trail(world_, history_, body);
        const auto* state =
            world_.bodies[body].type == BodyType::Dynamic ? &history_.frame[world_.def.bodies[body].slot] : nullptr;
        if (!state || !*state)
            return trail;
        const Vec3 first = history_.velocities[body] / world_.def.stepsPerSecond;
        const Vec3 last = (*state)->velocity / world_.def.stepsPerSecond;
        if ((*state)->contactForce > 0 && distance(first, last) > slowShare * thicknessOf(trail.collider()))
            trail.bounce(first, last, blowsTo(body));
        return trail;
    }

private:
    std::span<const Contact* const> blowsTo(std::size_t body) {
        if (blows_.empty())
            for (const Contact& contact : history_.contacts)
                if (contact.impulse > 0)
                    for (const std::size_t hit : {contact.a, contact.b})
                        blows_[hit].push_back(&contact);
        return blows_[body];
    }

    const Arrangement& world_;
    const StepHistory& history_;
    std::map<std::size_t, std::vector<const Contact*>> blows_; // By body, once any is asked for.
};

} // namespace

std::vector<TriggerCrossing> findTriggerCrossings(const Arrangement& world, const StepHistory& history,
                                                  const BodySearch& search, const BodyPairs& inside) {
    CrossingSearch trails(world, history);
    BodyPairs pairs;
    for (std::size_t body = 0; body < world.bodies.size(); ++body) {
        if (world.bodies[body].type == BodyType::Static || !trails.isSwept(body))
            continue;
        const Trail trail = trails.trailOf(body);
        if (trail.travel() <= slowShare * thicknessOf(trail.collider()))
            continue;
        for (const std::size_t other : search(trail.bounds())) {
            const auto pair =
                world.def.bodies[body].properties.trigger ? std::pair(body, other) : std::pair(other, body);
            if (world.notices(pair.first, pair.second) && trails.isSwept(other) &&
                !std::ranges::binary_search(inside, pair))
                pairs.push_back(pair);
        }
    }
    std::ranges::sort(pairs);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());

    std::vector<TriggerCrossing> crossings;
    for (const auto& [trigger, body] : pairs) {
        const Trail zone = trails.trailOf(trigger);
        const Trail guest = trails.trailOf(body);
        const bool isGuestSmaller = guest.collider().bounds.radius() <= zone.collider().bounds.radius();
        if (const auto time = isGuestSmaller ? firstOverlap(guest, zone) : firstOverlap(zone, guest)) {
            Vec3 point = guest.shapeAt(*time).pose.position;
            point.z = world.def.isFlat ? world.bodies[body].pose.position.z : point.z;
            crossings.push_back({trigger, body, *time, point});
        }
    }
    std::ranges::stable_sort(crossings, {}, &TriggerCrossing::time);
    return crossings;
}

} // namespace orrery
