#include "engine/physics/dynamics/island_problem.h"

#include "engine/physics/dynamics/contact_rows.h"
#include "engine/physics/dynamics/joint_rows.h"
#include "engine/physics/solver/parallel.h"

#include <utility>

namespace orrery::rigid {
namespace {

/// Row by row, a load takes about as many sweeps to cross a body as it is times heavier.
constexpr double unlikeMasses = 12;

/// Of the speed that a body gains by falling half its thickness. In a slower island, errors would show.
constexpr double calmShare = 0.02;
constexpr std::size_t fewBodies = 8;
constexpr std::size_t itemsPerTask = 128;

// In products of blocks, of which the exact solver does about 15 million a second.
constexpr std::size_t costWhenNeeded = 100'000;
constexpr std::size_t workWhenNeeded = 1'500'000;
constexpr std::size_t costWhenCheap = 300;
constexpr std::size_t workWhenCheap = 30'000;

} // namespace

void IslandProblem::build(Arena& arena, const Island& island, const SpeedRule& speedsOf, bool isImpact) {
    addBodies(arena, island, isImpact);
    hasJoints_ = !island.ties.empty();
    isAffordable_.reset();

    problem_.blocks.resize(island.contacts.size());
    forEach(island.contacts.size(), 4 * itemsPerTask, [&](std::size_t block) {
        const Touching& contact = arena.contacts[island.contacts[block]];
        problem_.blocks[block] = {arena.movers[contact.a].slot, arena.movers[contact.b].slot, 0,
                                  static_cast<Index>(contact.manifold->points.size()),
                                  ContactRows(arena, contact).count()};
    });
    relaxation_.arrange(problem_);
    const std::span order = relaxation_.order();
    hasUnlikeMasses_ = false;
    Index rows = 0;
    for (const Index index : order) {
        Block& block = problem_.blocks[index];
        block.first = std::exchange(rows, rows + block.count);
        const auto [light, heavy] = std::minmax(problem_.bodies[block.a].mass, problem_.bodies[block.b].mass);
        hasUnlikeMasses_ |= light > 0 && heavy > unlikeMasses * light;
    }

    problem_.rows.resize(rows);
    forEach(order.size(), itemsPerTask, [&](std::size_t place) {
        if (place + prefetchAhead < order.size())
            prefetch(arena.contacts[island.contacts[order[place + prefetchAhead]]].manifold);
        const Index block = order[place];
        const Index contact = island.contacts[block];
        const Speeds speeds = speedsOf(contact);
        ContactRows(arena, arena.contacts[contact])
            .write(rowsOf(block), problem_, std::span(speeds).first(problem_.blocks[block].pushes), !isImpact);
        limitCrushing(arena, arena.contacts[contact], problem_.blocks[block]);
    });
    problem_.gears.clear();
    for (const Index tie : island.ties)
        JointRows(arena, arena.ties[tie]).write(problem_, mass_, isImpact);
    if (hasJoints_ && !canSolveExactly())
        relaxation_.arrange(problem_);
}

/// Nothing stops a kinematic body, so what it jams would take any force, and then fly off. It pushes with no more than
/// would bring the whole island to its speed several times over, and beyond that sinks in. Joints can need far more
/// to break.
void IslandProblem::limitCrushing(const Arena& arena, const Touching& contact, const Block& block) {
    const Mover& other = arena.movers[block.a == 0 ? contact.a : contact.b];
    if (other.isDynamic() || !other.moves())
        return;
    const Twist driven = other.driven();
    for (std::size_t number = 0; Row & row : problem_.rowsOf(block).first(block.pushes)) {
        const Manifold::Point& point = contact.manifold->points[number++];
        const double speed =
            length(driven.linear + cross(driven.angular, block.a == 0 ? point.armA : point.armB)) + length(point.drift);
        row.most = std::min(row.most, (hasJoints_ ? 1e4 : 4) * mass_ * (speed + speedScale_));
        row.impulse = std::min(row.impulse, row.most);
    }
}

void IslandProblem::addBodies(Arena& arena, const Island& island, bool isImpact) {
    problem_.bodies.resize(island.movers.size() + 1);
    forEach(island.movers.size(), 2 * itemsPerTask, [&](std::size_t member) {
        Mover& mover = arena.movers[island.movers[member]];
        const Build& build = *mover.build;
        Mobile& mobile = problem_.bodies[mover.slot = static_cast<Index>(member + 1)];
        mobile.free = mover.motion.velocity;
        if (!isImpact && !mover.hasFallen)
            mobile.free.linear += mover.gravity * arena.seconds;
        mobile.solved = mobile.free;
        mobile.mass = build.properties.mass;
        mobile.inverseMass = build.freeToMove * (1 / mobile.mass);
        mobile.centre = mover.motion.place.position;
        mobile.reach = build.reach;
        mover.inertia().describe(mobile, mover.motion.place.rotation);
    });

    leastSize_ = infinity;
    mass_ = 0;
    double fastest = 0;
    double gravity = 0;
    for (const Index index : island.movers) {
        const Mover& mover = arena.movers[index];
        const auto& [velocity, spin] = mover.motion.velocity;
        mass_ += mover.build->properties.mass;
        leastSize_ = std::min(leastSize_, mover.build->thickness());
        fastest = std::max(fastest, largest(abs(velocity) + abs(spin) * mover.build->reach));
        gravity = std::max(gravity, largest(abs(mover.gravity)));
    }
    topSpeed_ = 0;
    for (const Index index : island.contacts) {
        const Mover& a = arena.movers[arena.contacts[index].a];
        const Mover& b = arena.movers[arena.contacts[index].b];
        const auto& [velocity, spin] = b.motion.velocity;
        const Vec3 carried = velocity + cross(spin, a.motion.place.position - b.motion.place.position);
        topSpeed_ = std::max(topSpeed_, largest(abs(a.motion.velocity.linear - carried) +
                                                abs(a.motion.velocity.angular - spin) * a.build->reach));
    }
    speedScale_ = fastest + gravity * arena.seconds + 0.01 * leastSize_;
    isCalm_ = topSpeed_ < calmShare * std::sqrt(gravity * leastSize_) + 1.5 * gravity * arena.stepSeconds;
}

void IslandProblem::raiseInertia(const Arena& arena, const Island& island) {
    for (const Index index : island.movers) {
        const Mover& mover = arena.movers[index];
        Mobile& mobile = problem_.bodies[mover.slot];
        const Vec3 momentum = mobile.inertia * mobile.free.angular;
        mover.inertia().describe(mobile, mover.motion.place.rotation);
        mobile.free.angular = mobile.inverseInertia * momentum;
    }
    exact_.startAfresh();
}

void IslandProblem::stopBodies() {
    for (Mobile& mobile : problem_.bodies)
        mobile.free = mobile.solved = {};
    exact_.startAfresh();
}

bool IslandProblem::canSolveExactly() {
    if (!isAffordable_) {
        const std::size_t cost = isEasy() ? costWhenCheap : costWhenNeeded;
        isAffordable_ = 3 * problem_.bodies.size() <= cost && exact_.arrange(problem_, cost);
    }
    return *isAffordable_;
}

double IslandProblem::solve(int sweeps, double tolerance, double enough) {
    const bool isHard = hasJoints_ || hasUnlikeMasses_;
    if (!hasJoints_ || !canSolveExactly()) {
        const double left = relax(isHard && !canSolveExactly() ? 8 * sweeps : sweeps, tolerance);
        if (left <= (isHard || problem_.bodies.size() <= fewBodies ? tolerance : std::max(tolerance, enough)) ||
            !canSolveExactly())
            return left;
    }
    // Joints alone can be solved to the last digits. Contacts that repeat each other then contradict them slightly.
    const double share = !hasJoints_ ? 1 : problem_.blocks.front().pushes == 0 ? 0.1 : 10;
    const double left =
        exact_.solve(problem_, {share * tolerance, std::max(30 * tolerance, std::min(enough / 10, 1e-5 * speedScale_)),
                                isEasy() ? workWhenCheap : workWhenNeeded});
    if (left < infinity)
        return left;
    relaxation_.arrange(problem_);
    return relax(sweeps, tolerance);
}

/// A backend's rows have two bodies, so there a geared joint follows its leader without pulling on it.
double IslandProblem::relax(int sweeps, double tolerance) {
    const auto addLeads = [&](double sign) {
        for (const Gear& gear : problem_.gears)
            problem_.rows[gear.row].speed +=
                sign * gear.lead.speedOf(problem_.bodies[gear.a].free, problem_.bodies[gear.b].free);
    };
    addLeads(-1);
    const double left = relaxation_.solve(problem_, sweeps, tolerance);
    addLeads(1);
    return left;
}

} // namespace orrery::rigid
