#include "engine/physics/character.h"

#include "engine/core/portable_math.h"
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

/// One step of one character. Heights are measured against gravity.
class Walker {
public:
    Walker(const Collider& collider, const BodyState& state, const Stride& stride, const ObstacleSearch& obstacles)
        : collider_(collider), state_(state), stride_(stride), obstacles_(obstacles),
          glider_(
              collider, state.pose, [&](const Bounds& bounds) { return obstacles(bounds); }, stride.isFlat),
          gravity_(length(inPlane(stride.gravity))), up_(gravity_ > 0 ? inPlane(stride.gravity) / -gravity_ : Vec3(0)),
          slope_(portable::sinCosDegrees(stride.maxSlope)), pace_(across(inPlane(stride.velocity)) * stride.seconds) {
        for (const ColliderPart& part : collider.parts)
            legs_ = std::max(legs_, Convex::of(part, {Vec3(0), state.pose.rotation}).reach(-up_));
    }

    BodyState step() {
        const auto support = gravity_ > 0 ? findSupport() : std::nullopt;
        if (support) {
            level_ = std::max(footHeight(), heightOf(support->point));
            ride(support->obstacle);
        }
        const double lifted = leaveOverlaps();
        bool isGrounded = false;
        if (gravity_ > 0)
            isGrounded = travel(support.has_value());
        else
            slide(pace_, Gait::Glide);
        const Vec3 velocity = (glider_.position - state_.pose.position - lifted * up_) / stride_.seconds;
        return {.pose = {glider_.position, state_.pose.rotation}, .velocity = velocity, .grounded = isGrounded};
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
    };

    Vec3 inPlane(const Vec3& vector) const { return {vector.x, vector.y, stride_.isFlat ? 0 : vector.z}; }
    double heightOf(const Vec3& vector) const { return dot(vector, up_); }
    Vec3 across(const Vec3& vector) const { return vector - heightOf(vector) * up_; }
    double footHeight() const { return heightOf(glider_.position) - legs_; }
    bool isGentle(const Vec3& normal) const { return heightOf(normal) >= slope_.cos - 1e-6; }

    /// What it stood on before anything moved.
    std::optional<Block> findSupport() const {
        if (!state_.grounded && heightOf(state_.velocity) > 0)
            return std::nullopt;
        const auto before = [this](const Bounds& bounds) {
            std::vector<Obstacle> found = obstacles_(bounds);
            std::ranges::for_each(found, swapPoses);
            return found;
        };
        auto below = Glider(collider_, state_.pose, before, stride_.isFlat).look(-up_, Glider::skin);
        if (below)
            swapPoses(below->obstacle);
        return below && (state_.grounded || isGentle(below->normal)) ? below : std::nullopt;
    }

    void ride(const Obstacle& obstacle) {
        if (obstacle.now.pose == obstacle.before)
            return;
        const Vec3 foot = state_.pose.apply(collider_.bounds.centre());
        const Vec3 sole = foot + (level_ - heightOf(foot)) * up_;
        const Vec3 carry = inPlane((obstacle.now.pose * obstacle.before.inverse()).apply(sole) - sole);
        slide(carry, Gait::Glide, obstacle.id);
        level_ += heightOf(glider_.position - state_.pose.position);
    }

    /// Returns the height gained, which must not turn into a leap.
    double leaveOverlaps() {
        constexpr int mostPushes = 8;
        const Vec3 start = glider_.position;
        for (int push = 0; push < mostPushes; ++push) {
            const auto overlap = glider_.overlap();
            if (!overlap)
                break;
            const double distance = overlap->distance + Glider::skin;
            const bool isFloor = isGentle(overlap->normal) && heightOf(overlap->normal) > 0.5;
            glider_.position += isFloor ? up_ * (distance / heightOf(overlap->normal)) : overlap->normal * distance;
        }
        return heightOf(glider_.position - start);
    }

    /// Returns whether it ends on the ground.
    bool travel(bool isSupported) {
        const double pull = gravity_ * stride_.seconds;
        const double jump = heightOf(inPlane(stride_.velocity));
        const bool jumps = isSupported && jump > pull;
        const Vec3 start = glider_.position;
        const Slid walked = slide(pace_, Gait::Walk);
        if (isSupported && !jumps && ((walked.metWall && climb(start)) || keepToGround(0)))
            return true;

        const double rise = jumps ? jump : isSupported || state_.grounded ? 0 : heightOf(state_.velocity);
        if (rise <= pull)
            return fall(-rise);
        slide((rise - pull) * stride_.seconds * up_, Gait::Glide);
        return false;
    }

    Slid slide(const Vec3& motion, Gait gait, std::size_t ignored = noIndex) {
        constexpr int mostTurns = 6;
        Slid slid;
        std::vector<Vec3> walls(gait == Gait::Slip ? 1 : 0, -up_);
        Vec3 ramp = up_;
        double left = 1;
        for (int turn = 0; turn < mostTurns; ++turn) {
            Vec3 way = left * deflected(motion, walls);
            if (gait == Gait::Walk)
                way -= up_ * (dot(way, ramp) / heightOf(ramp));
            const double distance = length(way);
            if (!(distance > leastMove))
                break;
            const auto block = glider_.look(way / distance, distance, ignored);
            const double fraction = block ? std::max(block->room, 0.0) / distance : 1;
            if (fraction * distance > leastMove)
                glider_.position += fraction * way;
            left *= 1 - fraction;
            if (!block)
                break;
            const bool isGround = isGentle(block->normal);
            (isGround ? slid.metGround : slid.metWall) = true;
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
        for (const double share : {1.0, 0.5, 0.25}) {
            glider_.position = start;
            const double wanted = share * stride_.stepHeight;
            const auto ceiling = glider_.look(up_, wanted);
            const double lift = ceiling ? std::max(ceiling->room, 0.0) : wanted;
            glider_.position += lift * up_;
            slide(pace_, Gait::Walk);
            if (dot(glider_.position - blockedAt, pace_) > 1e-3 * dot(pace_, pace_) && keepToGround(lift))
                return true;
        }
        glider_.position = blockedAt;
        return false;
    }

    /// Puts it down on ground that is within a step of the last, or on the same slope.
    bool keepToGround(double lift) {
        const double downhill = length(pace_) * slope_.sin / slope_.cos + slack;
        const auto below = glider_.look(-up_, lift + stride_.stepHeight + downhill);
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
            glider_.position -= below.room * up_;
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
            const Line down{edge.point + inset * inwards + headroom * up_, -up_};
            const auto [tread, isBuried] = trace(down, *ground.collider, ground.pose);
            return tread && !isBuried && tread->distance <= headroom + slack && isGentle(tread->normal);
        });
    }

    bool fall(double speed) {
        const double pull = gravity_ * stride_.seconds;
        const double distance = (speed + pull) * stride_.seconds;
        const auto below = glider_.look(-up_, distance);
        if (!below) {
            glider_.position -= distance * up_;
            return false;
        }
        if (land(*below, footHeight() - below->room))
            return true;

        const double start = heightOf(glider_.position);
        const double drop = below->room > leastMove ? below->room : 0;
        glider_.position -= drop * up_;
        const Vec3 downhill = normalize(heightOf(below->normal) * below->normal - up_);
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
    double gravity_;
    Vec3 up_; // Zero without gravity.
    portable::SinCos slope_;
    Vec3 pace_;               // The walk of this step.
    double legs_ = -infinity; // From its position down to its lowest point.
    double level_ = 0;        // Of what it stands on.
};

} // namespace

BodyState walk(const Collider& character, const BodyState& state, const Stride& stride,
               const ObstacleSearch& obstacles) {
    return Walker(character, state, stride, obstacles).step();
}

} // namespace orrery
