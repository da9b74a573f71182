#include "engine/physics/character.h"

#include "engine/core/turns.h"
#include "engine/geometry/convex.h"
#include "engine/geometry/ray.h"
#include "engine/physics/glider.h"

#include <algorithm>

namespace orrery {
namespace {

using Block = Glider::Block;

/// Shorter moves are rounding noise, which would make a character tremble.
constexpr double leastMove = 1e-8;
/// By this much a ledge may be higher than the step height.
constexpr double slack = 2 * Glider::skin;

void swapPoses(Obstacle& obstacle) {
    std::swap(obstacle.now.pose, obstacle.before);
}

/// What lies below within a distance. A loose thing that only leans on its foot must not hide the ground, unless it
/// is one that the character may stand on the edge of.
std::optional<Block> lookDown(const Glider& glider, const Upright& upright, double distance, bool climbsLoose,
                              std::size_t support) {
    const auto first = glider.look(-upright.up(), distance);
    if (!first || !first->obstacle.isLoose)
        return first;
    const bool isGentle = upright.isGentle(first->normal);
    const bool bears = isGentle || climbsLoose || first->obstacle.id == support;
    const auto firm = glider.look(-upright.up(), bears ? std::max(first->room, 0.0) + slack : distance,
                                  [&](const Obstacle& obstacle, const Vec3& normal) {
                                      return !obstacle.isLoose || (!isGentle && upright.isGentle(normal));
                                  });
    return firm ? firm : first;
}

/// What it stood on before anything moved.
std::optional<Block> findSupport(const Collider& collider, const BodyState& state, const Stride& stride,
                                 const Upright& upright, const ObstacleSearch& obstacles) {
    if (upright.gravity() == 0 || (!state.grounded && upright.heightOf(state.velocity) > 0))
        return std::nullopt;
    const auto before = [&](const Bounds& bounds) {
        std::vector<Obstacle> found = obstacles(bounds);
        std::ranges::for_each(found, swapPoses);
        return found;
    };
    auto below = lookDown(Glider(collider, state.pose, before, stride.isFlat), upright, slack, false, noIndex);
    if (below)
        swapPoses(below->obstacle);
    return below && (state.grounded || upright.isGentle(below->normal)) ? below : std::nullopt;
}

/// A great turn that ends inside something is taken in pieces, or the way out might lead through a wall.
Quat feasibleFacing(const Collider& collider, const Pose& pose, const Stride& stride, const ObstacleSearch& obstacles) {
    constexpr double greatestPiece = 0.05; // Radians.
    if (!stride.facing || *stride.facing == pose.rotation)
        return pose.rotation;
    const double angle = length(turnBetween(pose.rotation, *stride.facing));
    const auto isFixed = [](const Obstacle& obstacle, const Vec3&) { return !obstacle.isLoose; };
    if (angle <= greatestPiece ||
        !Glider(collider, {pose.position, *stride.facing}, obstacles, stride.isFlat).overlap(isFixed))
        return *stride.facing;
    return slerp(pose.rotation, *stride.facing, greatestPiece / angle);
}

/// About the upright through its middle.
Pose turnedWithGround(const Collider& collider, const Pose& pose, const Stride& stride, const Upright& upright,
                      const std::optional<Block>& support) {
    if (!support || stride.isFlat || support->obstacle.before.rotation == support->obstacle.now.pose.rotation)
        return pose;
    const double yaw =
        upright.heightOf(turnBetween(support->obstacle.before.rotation, support->obstacle.now.pose.rotation));
    if (std::abs(yaw) < leastMove)
        return pose;
    const Quat rotation = normalize(rotationAbout(upright.up(), glm::degrees(yaw)) * pose.rotation);
    return {pose.apply(collider.bounds.centre()) - rotation * collider.bounds.centre(), rotation};
}

/// One step of one character, from the pose that it has turned to.
class Walker : private Upright {
public:
    Walker(const Collider& collider, const BodyState& state, const Pose& start, const Stride& stride,
           const Upright& upright, const ObstacleSearch& obstacles)
        : Upright(upright), collider_(collider), state_(state), stride_(stride), obstacles_(obstacles),
          glider_(
              collider, start, [&](const Bounds& bounds) { return obstacles(bounds); }, stride.isFlat),
          pace_(across(inPlane(stride.velocity)) * stride.seconds),
          passesLoose_(stride.goal && length(pace_) < leastMove) {
        for (const ColliderPart& part : collider.parts)
            legs_ = std::max(legs_, Convex::of(part, {Vec3(0), start.rotation}).reach(-up()));
    }

    /// Nothing if it is turning and has no room to.
    std::optional<Walked> step(const std::optional<Block>& support) {
        const Quat rotation = glider_.shapeAt({}).pose.rotation;
        if (support) {
            support_ = support->obstacle.id;
            level_ = std::max(footHeight(), heightOf(support->point));
            ride(*support);
        }
        const Vec3 ridden = glider_.position;
        yieldToSwiftObstacles();
        if (!leaveOverlaps() && rotation != state_.pose.rotation)
            return std::nullopt;
        const double lifted = heightOf(glider_.position - ridden); // It must not turn into a leap.
        if (stride_.goal)
            pace_ += across(inPlane(*stride_.goal - glider_.position));

        bool isGrounded = false;
        if (gravity() > 0)
            isGrounded = travel(support.has_value());
        else
            slide(pace_, Gait::Glide);
        if (!isGrounded)
            walked_.ground.reset();
        walked_.state = {.pose = {glider_.position, rotation},
                         .velocity = (glider_.position - state_.pose.position - lifted * up()) / stride_.seconds,
                         .grounded = isGrounded};
        if (rotation != state_.pose.rotation)
            walked_.state.angularVelocity = turnBetween(state_.pose.rotation, rotation) / stride_.seconds;
        return std::move(walked_);
    }

private:
    enum class Gait : std::uint8_t {
        Glide, // Along whatever it meets.
        Walk,  // Up gentle slopes at the same heading and pace, and along steep ones as along walls.
        Slip   // Never upwards, and no further than the first gentle slope.
    };

    struct Slid {
        bool metGround = false;
        bool metWall = false;
        bool metLedge = false; // A wall that it may try to climb.
    };

    double footHeight() const { return heightOf(glider_.position) - legs_; }

    std::optional<Block> findGround(double distance) const {
        return lookDown(glider_, *this, distance, stride_.climbsLoose, support_);
    }

    void brush(std::size_t obstacle, const Vec3& point, const Vec3& normal) {
        if (std::ranges::find(walked_.brushes, obstacle, &Brush::obstacle) == walked_.brushes.end())
            walked_.brushes.push_back({obstacle, point, normal});
    }

    void brush(const Block& block) { brush(block.obstacle.id, block.point, block.normal); }

    void standOn(const Block& block) {
        brush(block);
        walked_.ground = {block.obstacle.id, block.point, block.normal};
    }

    /// With a goal, loose ground bears it there and no further: the surface of a spinning ball goes nowhere.
    void ride(const Block& support) {
        const Obstacle& obstacle = support.obstacle;
        if (obstacle.now.pose == obstacle.before)
            return;
        const Vec3 foot = state_.pose.apply(collider_.bounds.centre());
        const Vec3 sole = foot + (level_ - heightOf(foot)) * up();
        Vec3 carry = obstacle.carryAt(sole);
        if (stride_.goal && obstacle.isLoose) {
            carry = support.normal * dot(obstacle.carryAt(support.point), support.normal);
            if (isGentle(support.normal)) // Before it walks, or a wall of that ground would have run into it.
                carry += along(across(inPlane(*stride_.goal - glider_.position - carry)), support.normal);
        }
        slide(inPlane(carry), Gait::Glide, obstacle.id);
        level_ += heightOf(glider_.position - state_.pose.position);
    }

    /// The shortest way out of a fast obstacle may be through it, and a thin one may have gone by altogether.
    void yieldToSwiftObstacles() {
        const Bounds own = glider_.bounds();
        for (const Obstacle& obstacle : obstacles_(own)) {
            const Vec3 carry = inPlane(obstacle.carryAt(own.centre()));
            const double distance = length(carry);
            if (obstacle.isLoose || obstacle.id == support_ || !(distance > smallest(own.size()) / 4))
                continue;
            const Vec3 way = carry / distance;
            if (const auto touch =
                    obstruction(glider_.shapeAt(glider_.position + carry), 0, -way, distance, obstacle.now)) {
                brush(obstacle.id, touch->point, touch->normal);
                const double depth = (distance - touch->distance) * dot(way, touch->normal);
                slide(inPlane(depth * touch->normal), Gait::Glide, obstacle.id);
            }
        }
    }

    /// Returns whether it is clear.
    bool leaveOverlaps() {
        constexpr int mostPushes = 8;
        const auto isFloor = [this](const Vec3& normal) { return isGentle(normal) && heightOf(normal) > 0.5; };
        for (int push = 0; push < mostPushes; ++push) {
            const auto overlap = glider_.overlap(
                [&](const Obstacle& obstacle, const Vec3& normal) { return !obstacle.isLoose || isFloor(normal); });
            if (!overlap)
                return true;
            brush(*overlap);
            const double distance = Glider::skin - overlap->room;
            const Vec3& normal = overlap->normal;
            glider_.position += isFloor(normal) ? up() * (distance / heightOf(normal)) : normal * distance;
        }
        return false;
    }

    /// Returns whether it ends on the ground.
    bool travel(bool isSupported) {
        const double pull = gravity() * stride_.seconds;
        const double jump = heightOf(inPlane(stride_.velocity));
        const bool jumps = isSupported && jump > pull;
        const Vec3 start = glider_.position;
        const Slid walked = slide(pace_, Gait::Walk);
        if (isSupported && !jumps && ((walked.metLedge && climb(start)) || keepToGround(0)))
            return true;

        const double rise = jumps ? jump : isSupported || state_.grounded ? 0 : heightOf(state_.velocity);
        if (rise <= pull)
            return fall(-rise);
        slide((rise - pull) * stride_.seconds * up(), Gait::Glide);
        return false;
    }

    Slid slide(const Vec3& motion, Gait gait, std::size_t ignored = noIndex) {
        constexpr int mostTurns = 6;
        Slid slid;
        std::vector<Vec3> walls(gait == Gait::Slip ? 1 : 0, -up());
        Vec3 ramp = up();
        double left = 1;
        const auto counts = [this, ignored](const Obstacle& obstacle, const Vec3& normal) {
            return obstacle.id != ignored && !(passesLoose_ && obstacle.isLoose && !isGentle(normal));
        };
        for (int turn = 0; turn < mostTurns; ++turn) {
            Vec3 way = left * deflected(motion, walls);
            if (gait == Gait::Walk)
                way = along(way, ramp);
            const double distance = length(way);
            if (!(distance > leastMove))
                break;
            const auto block = glider_.look(way / distance, distance, counts);
            const double fraction = block ? std::max(block->room, 0.0) / distance : 1;
            if (fraction * distance > leastMove)
                glider_.position += fraction * way;
            left *= 1 - fraction;
            if (!block)
                break;
            const bool isGround = isGentle(block->normal);
            (isGround ? slid.metGround : slid.metWall) = true;
            slid.metLedge |=
                !isGround && (!block->obstacle.isLoose || stride_.climbsLoose || block->obstacle.id == support_);
            if (isGround)
                standOn(*block);
            else
                brush(*block);
            if (gait == Gait::Walk && isGround)
                ramp = block->normal;
            else if (gait == Gait::Walk && length(across(block->normal)) > 1e-6)
                walls.push_back(normalize(across(block->normal)));
            else if (gait == Gait::Glide || (gait == Gait::Slip && !isGround))
                walls.push_back(block->normal);
            else
                break;
        }
        return slid;
    }

    /// Tries the pace again from higher up, and keeps that if it gets further. The lower tries fit under lintels.
    bool climb(const Vec3& start) {
        const Vec3 blockedAt = glider_.position;
        const std::size_t brushes = walked_.brushes.size();
        for (const double share : {1.0, 0.5, 0.25}) {
            glider_.position = start;
            const double wanted = share * stride_.stepHeight;
            const auto ceiling = glider_.look(up(), wanted);
            const double lift = ceiling ? std::max(ceiling->room, 0.0) : wanted;
            glider_.position += lift * up();
            slide(pace_, Gait::Walk);
            if (dot(glider_.position - blockedAt, pace_) > 1e-3 * dot(pace_, pace_) && keepToGround(lift))
                return true;
            walked_.brushes.resize(brushes);
        }
        glider_.position = blockedAt;
        return false;
    }

    /// Puts it down on ground that is within a step of the last, or on the same slope.
    bool keepToGround(double lift) {
        const double downhill = greatestDrop(length(pace_)) + slack;
        const auto below = findGround(lift + stride_.stepHeight + downhill);
        if (!below)
            return false;
        const double change = heightOf(below->point) - level_;
        if ((lift > 0 && change > stride_.stepHeight + slack) ||
            (change < -stride_.stepHeight - slack && below->room > lift + downhill))
            return false;
        const bool climbs = dot(pace_, below->normal) < 0;
        return land(*below, climbs ? std::max(level_, footHeight() - below->room) : footHeight() - below->room);
    }

    /// `level` is the height from which a step is measured.
    bool land(const Block& below, double level) {
        if (!isGentle(below.normal) && !isEdgeOfTread(below, level + stride_.stepHeight + slack))
            return false;
        if (std::abs(below.room) > leastMove)
            glider_.position -= below.room * up();
        standOn(below);
        return true;
    }

    /// A round foot meets the edge of a stair at a steep angle, so it is the ground behind the edge that counts.
    bool isEdgeOfTread(const Block& edge, double highest) const {
        const double headroom = highest - heightOf(edge.point);
        if (headroom < 0 || heightOf(edge.normal) < 0.01)
            return false;
        const PosedCollider& ground = edge.obstacle.now;
        const Vec3 inwards = -normalize(across(edge.normal));
        const std::array insets{slack, stride_.stepHeight / 4, stride_.stepHeight / 2};
        return std::ranges::any_of(insets, [&](double inset) {
            const Line down{edge.point + inset * inwards + headroom * up(), -up()};
            const auto [tread, isBuried] = trace(down, *ground.collider, ground.pose);
            return tread && !isBuried && tread->distance <= headroom + slack && isGentle(tread->normal);
        });
    }

    bool fall(double speed) {
        const double pull = gravity() * stride_.seconds;
        const double distance = (speed + pull) * stride_.seconds;
        const auto below = findGround(distance);
        if (!below) {
            glider_.position -= distance * up();
            return false;
        }
        if (land(*below, footHeight() - below->room))
            return true;

        brush(*below);
        const double start = heightOf(glider_.position);
        const double drop = below->room > leastMove ? below->room : 0;
        glider_.position -= drop * up();
        const Vec3 downhill = normalize(heightOf(below->normal) * below->normal - up());
        const double steepness = -heightOf(downhill);
        const double kept = std::max(std::min(dot(state_.velocity, downhill), speed / steepness), 0.0);
        const double seconds = stride_.seconds * (drop > 0 ? 1 - drop / distance : 1);
        const Slid slid = slide((kept + pull * steepness) * seconds * downhill, Gait::Slip);
        const bool isWedged = slid.metWall && start - heightOf(glider_.position) < leastMove;
        return slid.metGround || isWedged;
    }

    const Collider& collider_;
    const BodyState& state_;
    const Stride& stride_;
    const ObstacleSearch& obstacles_;
    Glider glider_;
    Vec3 pace_;               // The walk of this step.
    bool passesLoose_;        // It only follows its stand-in, which has dealt with them.
    double legs_ = -infinity; // From its position down to its lowest point.
    double level_ = 0;        // Of what it stands on.
    std::size_t support_ = noIndex;
    Walked walked_;
};

} // namespace

Walked walk(const Collider& character, const BodyState& state, const Stride& stride, const ObstacleSearch& obstacles) {
    const Upright upright(stride);
    const auto support = findSupport(character, state, stride, upright, obstacles);
    const auto stepFrom = [&](const Pose& start) {
        return Walker(character, state, start, stride, upright, obstacles).step(support);
    };
    Quat facing = feasibleFacing(character, state.pose, stride, obstacles);
    auto walked = stepFrom(turnedWithGround(character, {state.pose.position, facing}, stride, upright, support));
    if (!walked) {
        facing = state.pose.rotation;
        walked = stepFrom(state.pose);
    }
    Walked result = std::move(walked).value_or(Walked{state});
    if (stride.facing && *stride.facing != facing)
        result.unturned = conjugate(facing) * *stride.facing;
    return result;
}

} // namespace orrery
