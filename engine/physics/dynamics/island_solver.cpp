#include "engine/physics/dynamics/island_solver.h"

#include "engine/physics/dynamics/contact_rows.h"
#include "engine/physics/dynamics/joint_rows.h"
#include "engine/physics/dynamics/limbs.h"
#include "engine/physics/dynamics/servos.h"
#include "engine/physics/solver/parallel.h"

#include <algorithm>
#include <utility>

namespace orrery::rigid {
namespace {

constexpr std::size_t contactsPerTask = 128;
constexpr std::size_t moversPerTask = 128;
/// The share of an old overlap that a step takes out.
constexpr double recovery = 0.25;
/// In a large heap that is on the move, overlaps are taken out in every so many steps only, and more at a time.
constexpr int stepsBetweenPushes = 3;
constexpr std::size_t contactsOfAHeap = 200;

} // namespace

void IslandSolver::solve(Arena& arena, const Island& island) {
    if (island.contacts.empty() && island.ties.empty()) {
        Mover& mover = arena.movers[island.movers.front()];
        if (!mover.hasFallen) {
            mover.hasFallen = !mover.body->isPushed;
            mover.motion.velocity.linear += mover.gravity * (mover.hasFallen ? arena.seconds / 2 : arena.seconds);
        }
        mover.noise = 0;
        return mover.moveAt(mover.motion.velocity, arena.seconds);
    }

    for (const Index tie : island.ties)
        arena.ties[tie].impulse = {};
    setFrictionOfLimbs(arena, island);
    aimServos(arena, island);
    impacts_.resolve(arena, island, solver_);

    // A gap may close in this substep, and no more.
    const auto speedsOf = [&](Index contact) {
        const ContactRows rows(arena, arena.contacts[contact]);
        IslandProblem::Speeds speeds{};
        for (std::size_t number = 0; const Manifold::Point& point : rows.manifold().points)
            speeds[number++] = -std::max(rows.gapAt(point, 0), 0.0) / arena.seconds;
        return speeds;
    };
    solver_.build(arena, island, speedsOf, false);
    const double noise = island.ties.empty() ? solveVelocities(arena) : solveJoints(arena, island);

    forEach(island.movers.size(), moversPerTask, [&](std::size_t member) {
        Mover& mover = arena.movers[island.movers[member]];
        mover.motion.velocity = solver_.problem().bodies[mover.slot].solved;
        mover.noise = noise;
        mover.moveAt(mover.motion.velocity, arena.seconds);
    });
    forEach(island.contacts.size(), contactsPerTask, [&](std::size_t block) {
        arena.prefetchAfter(island.contacts, block);
        ContactRows(arena, arena.contacts[island.contacts[block]]).read(solver_.rowsOf(block), solver_.problem());
    });
    for (std::size_t block = island.contacts.size(); const Index tie : island.ties) {
        const JointRows rows(arena, arena.ties[tie]);
        rows.keepForces(solver_.rowsOf(block));
        rows.addImpulse(solver_.rowsOf(block++));
    }
    pushApart(arena, island);
}

double IslandSolver::solveVelocities(const Arena& arena) {
    return solver_.solve(arena.iterations, 1e-8 * solver_.speedScale(),
                         (solver_.isEasy() ? 1e-2 : 1e-4) * solver_.topSpeed());
}

double IslandSolver::solveJoints(Arena& arena, const Island& island) {
    constexpr int mostTurns = 5;
    bendJoints(arena, island);
    double noise = solveVelocities(arena);
    for (int turn = 0; turn < 2 && brace(arena, island); ++turn)
        noise = solveVelocities(arena);

    double last = infinity;
    for (int turn = 0; turn < mostTurns; ++turn) {
        const double change = bendJoints(arena, island);
        if (change * arena.seconds < 5e-7 * solver_.leastSize() || change < noise)
            break;
        const bool diverges = !(change < std::exchange(last, change));
        for (std::size_t block = island.contacts.size(); const Index tie : island.ties)
            if (const auto rows = solver_.rowsOf(block++); diverges)
                JointRows(arena, arena.ties[tie]).straighten(rows);
        noise = solveVelocities(arena);
        if (diverges)
            break;
    }
    return noise;
}

/// A light link between joints that pull hard would swing faster than substeps can follow, and the chain would fly
/// apart. It gets whatever inertia it lacks for that, and loses it slowly. Returns whether any got much more.
bool IslandSolver::brace(Arena& arena, const Island& island) {
    loads_.assign(island.movers.size() + 1, {0, Vec3(0)});
    for (std::size_t block = island.contacts.size(); const Index index : island.ties) {
        Tie& tie = arena.ties[index];
        const auto leverages = JointRows(arena, tie).leverages(solver_.rowsOf(block++));
        for (const auto& [mover, leverage] : {std::pair(tie.a, leverages[0]), std::pair(tie.b, leverages[1])}) {
            ++loads_[arena.movers[mover].slot].first;
            loads_[arena.movers[mover].slot].second += leverage;
        }
    }

    const auto needOf = [&](const Mover& mover) {
        const auto& [joints, leverage] = loads_[mover.slot];
        return joints > 1 ? 2 * arena.seconds * leverage : Vec3(0);
    };
    const auto isWeak = [&](Index mover) {
        return any(greaterThan(needOf(arena.movers[mover]), 1.5 * arena.movers[mover].inertia().moments()));
    };
    if (std::ranges::none_of(island.movers, isWeak))
        return false;
    // The bodies that it is joined to may lend it their mass.
    stiffnesses_.assign(loads_.size(), Mat3(0));
    for (const Index index : island.movers) {
        const Mover& mover = arena.movers[index];
        const Mat3 axes = diagonal(mover.build->inertia.freeToTurn()) *
                          mat3_cast(mover.motion.place.rotation * mover.build->inertia.axes());
        stiffnesses_[mover.slot] = axes * diagonal(needOf(mover)) * transpose(axes);
    }
    if (solver_.quickestSwing(stiffnesses_) < 1.5)
        return false;
    for (const Index index : island.movers) {
        Mover& mover = arena.movers[index];
        mover.motion.leastMoments = glm::max(mover.motion.leastMoments, needOf(mover));
    }
    solver_.raiseInertia(arena, island);
    return true;
}

double IslandSolver::bendJoints(Arena& arena, const Island& island) {
    for (const Index index : island.movers) {
        Mover& mover = arena.movers[index];
        mover.moveAt(solver_.problem().bodies[mover.slot].solved, arena.seconds);
    }
    double change = 0;
    for (std::size_t block = island.contacts.size(); const Index tie : island.ties)
        change = std::max(change, JointRows(arena, arena.ties[tie]).bend(solver_.rowsOf(block++), solver_.problem()));
    return change;
}

/// Turns the contacts' rows into those that take out overlaps. Returns the deepest that counts.
double IslandSolver::aimAtOverlaps(Arena& arena, const Island& island, double share) {
    errors_.assign(island.contacts.size(), 0);
    forEach(island.contacts.size(), contactsPerTask, [&](std::size_t block) {
        const Touching& contact = arena.contacts[island.contacts[block]];
        const std::span rows = solver_.rowsOf(block);
        const double slop = restingDepth * contact.size;
        for (std::size_t number = 0; Manifold::Point & point : contact.manifold->points) {
            const double allowed =
                slop / 2 + std::max(-point.gap - slop / 2, 0.0) * (-point.gap > slop ? 1 - share : 1);
            Row& row = rows[number++];
            row.speed = (-allowed - point.endGap) / arena.seconds;
            row.impulse = 0;
            if (-point.endGap > slop)
                errors_[block] = std::max(errors_[block], -allowed - point.endGap);
        }
        solver_.problem().blocks[block].count = solver_.problem().blocks[block].pushes;
        for (Row& row : rows.subspan(contact.manifold->points.size()))
            row.impulse = 0;
    });
    return errors_.empty() ? 0 : std::ranges::max(errors_);
}

/// Overlaps and the errors of joints are taken out by moving the bodies. Speed would stay with them, as energy.
void IslandSolver::pushApart(Arena& arena, const Island& island) {
    const bool isHeap = island.contacts.size() > contactsOfAHeap && solver_.isEasy();
    if (isHeap && arena.step % stepsBetweenPushes != 0)
        return;
    double worst = aimAtOverlaps(arena, island, (isHeap ? 2 : 1) * recovery * arena.seconds / arena.stepSeconds);
    for (std::size_t block = island.contacts.size(); const Index tie : island.ties)
        if (const double error = JointRows(arena, arena.ties[tie]).aimAtError(solver_.rowsOf(block++));
            error > 1e-5 * solver_.leastSize())
            worst = std::max(worst, error);
    if (!(worst > 0))
        return;

    const Problem& problem = solver_.problem();
    solver_.stopBodies();
    const double speed = worst / arena.seconds;
    solver_.solve(std::max(arena.iterations / 3, 3), 0.01 * speed, 0.3 * speed);

    // Rows that nearly contradict each other ask for a leap.
    double scale = 1;
    for (const Mobile& mobile : problem.bodies)
        scale = std::min(
            {scale, 20 * speed / length(mobile.solved.linear), 0.2 / (length(mobile.solved.angular) * arena.seconds)});
    forEach(island.movers.size(), moversPerTask, [&](std::size_t member) {
        Mover& mover = arena.movers[island.movers[member]];
        const auto& [linear, angular] = problem.bodies[mover.slot].solved;
        mover.offset.linear += linear * (scale * arena.seconds);
        mover.end.place.position += linear * (scale * arena.seconds);
        if (angular != Vec3(0))
            mover.end.place.rotation =
                normalize(rotationBy(angular * (scale * arena.seconds)) * mover.end.place.rotation);
    });
}

} // namespace orrery::rigid
