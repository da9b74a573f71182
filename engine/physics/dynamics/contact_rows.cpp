#include "engine/physics/dynamics/contact_rows.h"

#include <algorithm>
#include <array>

namespace orrery::rigid {
namespace {

/// The points of a manifold are on the rim of the area that bears the load. On a disc, the load is at this share of
/// the way out.
constexpr double bearingShare = 2.0 / 3;

/// Three directions square to each other. The first leads, and the second is across the normal.
Mat3 axesLedBy(const Vec3& lead, const Vec3& normal) {
    const Vec3 first = dot(lead, lead) > 1e-200 ? unit(lead) : across(normal);
    const Vec3 side = cross(normal, first);
    const Vec3 second = dot(side, side) > 1e-12 ? unit(side) : across(normal);
    return {first, second, cross(first, second)};
}

/// Friction's limit is a ball, and rows have separate bounds. So the first lies along the sliding and takes the limit,
/// and the others resist only as much as sliding a little to the side would turn the force.
void limitToBall(std::span<Row> rows, double coefficient, double slip, double load) {
    const double softness = load > 0 ? slip / (coefficient * load) : 0;
    for (Row& row : rows) {
        const bool isAside = &row != rows.data();
        row.most = isAside && slip > 0 && !(load > 0) ? 0 : coefficient;
        row.least = -row.most;
        row.softness = isAside ? softness : 0;
    }
}

} // namespace

ContactRows::ContactRows(const Arena& arena, const Touching& contact)
    : arena_(arena), manifold_(*contact.manifold), a_(arena.movers[contact.a]), b_(arena.movers[contact.b]),
      size_(contact.size) {}

Index ContactRows::slidingRows() const {
    if (!(a_.build->properties.frictionWith(b_.build->properties) > 0))
        return 0;
    return arena_.isFlat ? 1 : manifold_.points.size() > 1 ? 3 : 2;
}

Index ContactRows::rollingRows() const {
    if (a_.build->properties.rollingFriction + b_.build->properties.rollingFriction == 0)
        return 0;
    return arena_.isFlat ? 1 : 3;
}

Index ContactRows::count() const {
    return static_cast<Index>(manifold_.points.size()) + slidingRows() + rollingRows();
}

double ContactRows::mass() const {
    const double a = a_.build->properties.mass;
    const double b = b_.build->properties.mass;
    return !a_.isDynamic() ? b : !b_.isDynamic() ? a : a * b / (a + b);
}

Row ContactRows::pushAt(const Manifold::Point& point) const {
    return {manifold_.normal, cross(point.armA, manifold_.normal), cross(manifold_.normal, point.armB)};
}

double ContactRows::speedAt(const Manifold::Point& point) const {
    return pushAt(point).speedOf(a_.motion.velocity, b_.motion.velocity) + dot(manifold_.normal, point.drift);
}

double ContactRows::gapAt(const Manifold::Point& point, double seconds) const {
    return point.gap + pushAt(point).speedOf(a_.offset, b_.offset) + (seconds == 0 ? 0 : speedAt(point) * seconds);
}

void ContactRows::write(std::span<Row> rows, const Problem& problem, std::span<const double> speeds,
                        bool isWarm) const {
    const Twist drivenA = a_.driven();
    const Twist drivenB = b_.driven();
    const std::size_t points = manifold_.points.size();
    double guessed = 0;
    double shortfall = 0;
    for (std::size_t index = 0; index < points; ++index) {
        const Manifold::Point& point = manifold_.points[index];
        Row& row = rows[index] = pushAt(point);
        row.least = 0;
        if (speeds[index] == -infinity) {
            row.most = 0;
            continue;
        }
        row.speed = speeds[index] - dot(manifold_.normal, point.drift) - row.speedOf(drivenA, drivenB);
        row.impulse = isWarm ? point.force * arena_.seconds : 0;
        guessed += row.impulse;
        shortfall =
            std::max(shortfall, row.speed - row.speedOf(problem.bodies[a_.slot].free, problem.bodies[b_.slot].free));
    }
    if (rows.size() == points)
        return;

    const double load = std::max(guessed, shortfall * mass());
    const Grip grip = gripOf(speeds, guessed > 0);
    if (slidingRows() > 0)
        writeSliding(rows.subspan(points, slidingRows()), problem, grip, load, isWarm);
    if (rollingRows() > 0)
        writeRolling(rows.last(rollingRows()), grip, load, isWarm);
    for (Row& row : rows.subspan(points))
        row.impulse = std::clamp(row.impulse, row.least * guessed, row.most * guessed);
}

ContactRows::Grip ContactRows::gripOf(std::span<const double> speeds, bool isWarm) const {
    const auto& points = manifold_.points;
    if (points.size() == 1)
        return {points[0].armA, points[0].armB, points[0].drift};

    // Without a load to go by, those that will touch first share it.
    const double first = *std::ranges::max_element(speeds) - 10 * restingDepth * size_ / arena_.seconds;
    std::array<double, 4> shares{};
    double sum = 0;
    for (std::size_t index = 0; index < points.size(); ++index)
        sum += shares[index] = isWarm ? points[index].force : speeds[index] >= first ? 1 : 0;
    Grip grip;
    if (!(sum > 0))
        return grip;
    const double perSum = 1 / sum;
    for (std::size_t index = 0; index < points.size(); ++index) {
        shares[index] *= perSum;
        grip.armA += points[index].armA * shares[index];
        grip.armB += points[index].armB * shares[index];
        // By load, the drift of a growing body would follow its rocking, and feed it.
        grip.drift += points[index].drift / static_cast<double>(points.size());
    }
    for (std::size_t index = 0; index < points.size() && !arena_.isFlat; ++index)
        grip.radius += bearingShare * shares[index] * distance(points[index].armA, grip.armA);
    return grip;
}

/// Sliding and twisting share one limit, so they are one vector: twisting is its part along the normal.
void ContactRows::writeSliding(std::span<Row> rows, const Problem& problem, const Grip& grip, double load,
                               bool isWarm) const {
    const Vec3& normal = manifold_.normal;
    const auto level = [&](const Vec3& vector) { return vector - normal * dot(vector, normal); };
    const auto slipOf = [&](const Twist& a, const Twist& b) {
        return level(a.linear + cross(a.angular, grip.armA) - b.linear - cross(b.angular, grip.armB)) +
               normal * (grip.radius * dot(a.angular - b.angular, normal));
    };
    // A point of a turntable leaves its tangent within the substep, and what rides there must follow it.
    const auto swerveOf = [&](const Mover& mover, const Vec3& arm) {
        const double spin = dot(mover.motion.velocity.angular, normal);
        return arm * (-spin * spin * arena_.seconds / 2);
    };
    const Vec3 given =
        slipOf(a_.driven(), b_.driven()) + level(grip.drift + swerveOf(a_, grip.armA) - swerveOf(b_, grip.armB));
    const Vec3 slip = given + slipOf(problem.bodies[a_.slot].free, problem.bodies[b_.slot].free);
    const Vec3 guess = isWarm ? manifold_.friction * arena_.seconds : Vec3(0);
    const Vec3 lead = slip * mass() - (grip.radius > 0 ? guess : level(guess));
    const Mat3& axes = manifold_.frictionAxes =
        arena_.isFlat ? Mat3(cross(Vec3(0, 0, 1), normal), Vec3(0), Vec3(0)) : axesLedBy(lead, normal);

    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Vec3& axis = axes[static_cast<int>(index)];
        const Vec3 along = level(axis);
        const Vec3 twist = normal * (grip.radius * dot(axis, normal));
        rows[index] = {along, cross(grip.armA, along) + twist, cross(along, grip.armB) - twist, -dot(axis, given)};
        rows[index].impulse = dot(axis, guess);
    }
    if (rows.size() == 3 && grip.radius == 0)
        rows[2] = {};
    const double friction = a_.build->properties.frictionWith(b_.build->properties);
    limitToBall(rows, friction, std::min(length(slip), isWarm ? manifold_.slip : infinity), load);
}

void ContactRows::writeRolling(std::span<Row> rows, const Grip& grip, double load, bool isWarm) const {
    // The body that rolls is the one whose centre is nearer.
    const auto radiusOf = [](const Mover& mover, const Vec3& arm) {
        return mover.isDynamic() ? length(arm) : infinity;
    };
    const double radius = std::min(radiusOf(a_, grip.armA), radiusOf(b_, grip.armB));
    const Vec3 roll = (a_.motion.velocity.angular - b_.motion.velocity.angular) * radius;
    const Vec3 guess = isWarm ? manifold_.rolling * arena_.seconds : Vec3(0);
    const Mat3 axes = axesLedBy(arena_.isFlat ? Vec3(0, 0, 1) : roll * mass() - guess, manifold_.normal);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Vec3& axis = axes[static_cast<int>(index)];
        Row& row = rows[index] = {Vec3(0), axis * radius, axis * -radius};
        row.speed = -row.speedOf(a_.driven(), b_.driven());
        row.impulse = dot(axis, guess);
    }
    limitToBall(rows, std::max(a_.build->properties.rollingFriction, b_.build->properties.rollingFriction),
                length(roll), load);
}

void ContactRows::read(std::span<const Row> rows, const Problem& problem) const {
    const double rate = 1 / arena_.seconds;
    const Twist courseA = a_.course(arena_.seconds);
    const Twist courseB = b_.course(arena_.seconds);
    const std::size_t points = manifold_.points.size();
    double load = 0;
    for (std::size_t index = 0; index < points; ++index) {
        load += rows[index].impulse;
        Manifold::Point& point = manifold_.points[index];
        point.force = rows[index].impulse * rate;
        point.endGap =
            point.gap + rows[index].speedOf(courseA, courseB) + dot(manifold_.normal, point.drift) * arena_.seconds;
    }

    const auto sliding = rows.subspan(points, slidingRows());
    manifold_.friction = manifold_.rolling = Vec3(0);
    manifold_.slip = load > 0 ? 0 : infinity;
    if (!sliding.empty() && load > 0 && std::abs(sliding[0].impulse) >= 0.999 * sliding[0].most * load)
        manifold_.slip = std::abs(sliding[0].speedOf(problem.bodies[a_.slot].solved, problem.bodies[b_.slot].solved) -
                                  sliding[0].speed);
    for (std::size_t index = 0; index < sliding.size(); ++index)
        manifold_.friction += manifold_.frictionAxes[static_cast<int>(index)] * (sliding[index].impulse * rate);
    for (const Row& row : rows.last(rollingRows()))
        manifold_.rolling += unit(row.aboutA) * row.impulse * rate;
}

} // namespace orrery::rigid
