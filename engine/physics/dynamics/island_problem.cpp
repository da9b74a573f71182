#include "engine/physics/dynamics/island_problem.h"

#include "engine/physics/dynamics/contact_rows.h"
#include "engine/physics/dynamics/joint_rows.h"
#include "engine/physics/solver/parallel.h"

#include <utility>

namespace orrery::rigid {
namespace {

/// Row by row, a load takes about as many sweeps to cross a body as it is times heavier.
constexpr double unlikeMasses = 12;

// In products of blocks, of which the exact solver does about 15 million a second.
constexpr std::size_t costWhenNeeded = 100'000;
constexpr std::size_t workWhenNeeded = 1'500'000;
constexpr std::size_t costWhenCheap = 300;
constexpr std::size_t workWhenCheap = 30'000;

} // namespace

void IslandProblem::build(Arena& arena, const Island& island, const SpeedRule& speedsOf, bool isImpact) {
    problem_.bodies.resize(island.movers.size() + 1);
    leastSize_ = infinity;
    speedScale_ = 0;
    for (Index slot = 1; const Index index : island.movers) {
        Mover& mover = arena.movers[index];
        const Build& build = *mover.build;
        Mobile& mobile = problem_.bodies[mover.slot = slot++];
        mobile.free = mover.motion.velocity;
        if (!isImpact && !mover.hasFallen)
            mobile.free.linear += mover.gravity * arena.seconds;
        mobile.solved = mobile.free;
        mobile.mass = build.properties.mass;
        mobile.inverseMass = build.freeToMove / mobile.mass;
        mobile.centre = mover.motion.place.position;
        mobile.reach = build.reach;
        mover.inertia().describe(mobile, mover.motion.place.rotation);
        leastSize_ = std::min(leastSize_, build.thickness());
        speedScale_ = std::max(speedScale_, largest(abs(mobile.free.linear) + abs(mobile.free.angular) * build.reach));
    }
    speedScale_ += 0.01 * leastSize_;

    problem_.blocks.clear();
    hasUnlikeMasses_ = false;
    Index rows = 0;
    for (const Index index : island.contacts) {
        const Touching& contact = arena.contacts[index];
        const Block& block = problem_.blocks.emplace_back(
            Block{arena.movers[contact.a].slot, arena.movers[contact.b].slot, rows,
                  static_cast<Index>(contact.manifold->points.size()), ContactRows(arena, contact).count()});
        rows += block.count;
        const auto [light, heavy] = std::minmax(problem_.bodies[block.a].mass, problem_.bodies[block.b].mass);
        hasUnlikeMasses_ |= light > 0 && heavy > unlikeMasses * light;
    }
    problem_.rows.resize(rows);
    forEach(island.contacts.size(), 128, [&](std::size_t block) {
        const Index contact = island.contacts[block];
        const Speeds speeds = speedsOf(contact);
        ContactRows(arena, arena.contacts[contact])
            .write(rowsOf(block), problem_, std::span(speeds).first(problem_.blocks[block].pushes), !isImpact);
    });
    for (const Index tie : island.ties)
        JointRows(arena, arena.ties[tie]).write(problem_, isImpact);

    hasJoints_ = !island.ties.empty();
    isCut_ = false;
    isAffordable_.reset();
}

void IslandProblem::updateInertia(const Arena& arena, const Island& island) {
    for (const Index index : island.movers) {
        const Mover& mover = arena.movers[index];
        mover.inertia().describe(problem_.bodies[mover.slot], mover.motion.place.rotation);
    }
    exact_.forgetFactors();
}

bool IslandProblem::canSolveExactly() {
    if (!isAffordable_) {
        const std::size_t cost = hasJoints_ || hasUnlikeMasses_ ? costWhenNeeded : costWhenCheap;
        isAffordable_ = 3 * problem_.bodies.size() <= cost && exact_.arrange(problem_, cost);
    }
    return *isAffordable_;
}

double IslandProblem::solve(int sweeps, double tolerance, double enough) {
    const bool isHard = hasJoints_ || hasUnlikeMasses_;
    if (!hasJoints_ || !canSolveExactly()) {
        if (!std::exchange(isCut_, true))
            relaxation_.arrange(problem_);
        const double left = relaxation_.solve(problem_, isHard && !canSolveExactly() ? 8 * sweeps : sweeps, tolerance);
        if (left <= (isHard ? tolerance : enough) || !canSolveExactly())
            return left;
    }
    return exact_.solve(problem_, hasJoints_ ? tolerance / 100 : tolerance, isHard ? workWhenNeeded : workWhenCheap);
}

} // namespace orrery::rigid
