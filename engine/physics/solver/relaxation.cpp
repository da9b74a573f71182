#include "engine/physics/solver/relaxation.h"

#include "engine/physics/solver/parallel.h"

#include <algorithm>
#include <array>
#include <bit>

namespace orrery::rigid {
namespace {

/// Fewer take less time than handing them to another thread does.
constexpr std::size_t blocksPerRegion = 500;

void applyGuesses(Problem& problem, const Block& block) {
    Vec3 push(0);
    Vec3 aboutA(0);
    Vec3 aboutB(0);
    for (const Row& row : problem.rowsOf(block)) {
        push += row.along * row.impulse;
        aboutA += row.aboutA * row.impulse;
        aboutB += row.aboutB * row.impulse;
    }
    const auto apply = [&](Index index, const Vec3& linear, const Vec3& angular) {
        if (index == 0)
            return;
        Mobile& body = problem.bodies[index];
        body.solved.linear += body.inverseMass * linear;
        body.solved.angular += body.inverseInertia * angular;
    };
    apply(block.a, push, aboutA);
    apply(block.b, -push, aboutB);
}

} // namespace

void Relaxation::arrange(const Problem& problem) {
    leaves_ =
        static_cast<Index>(std::bit_floor(std::clamp<std::size_t>(problem.blocks.size() / blocksPerRegion, 1, 32)));
    homes_.assign(problem.bodies.size(), 1);
    if (leaves_ > 1) {
        bodies_.resize(problem.bodies.size() - 1);
        std::iota(bodies_.begin(), bodies_.end(), 1);
        cut(problem, bodies_, 1);
    }
    blocks_.fill(std::size_t{2} * leaves_, problem.blocks.size(), [&](Index index) {
        const Block& block = problem.blocks[index];
        const Index first = homes_[block.a == 0 ? block.b : block.a];
        const Index second = homes_[block.b == 0 ? block.a : block.b];
        return first >> std::bit_width(first ^ second);
    });
}

void Relaxation::cut(const Problem& problem, std::span<Index> bodies, Index region) {
    if (region >= leaves_) {
        for (const Index body : bodies)
            homes_[body] = region;
        return;
    }
    Bounds spread;
    for (const Index body : bodies)
        spread.add(problem.bodies[body].centre);
    const Vec3 size = spread.size();
    const int axis = size.x == largest(size) ? 0 : size.z >= size.y ? 2 : 1;
    const std::size_t half = bodies.size() / 2;
    std::ranges::nth_element(bodies, bodies.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](Index body) { return std::pair(problem.bodies[body].centre[axis], body); });
    cut(problem, bodies.first(half), 2 * region);
    cut(problem, bodies.subspan(half), 2 * region + 1);
}

template <class Work>
double Relaxation::visitRegions(Index region, const Work& work) const {
    std::array<double, 2> halves{};
    if (region < leaves_)
        forEach(2, 1,
                [&](std::size_t half) { halves[half] = visitRegions(2 * region + static_cast<Index>(half), work); });
    return std::max({halves[0], halves[1], work(blocks_[region])});
}

double Relaxation::solve(Problem& problem, int mostSweeps, double tolerance) {
    for (Mobile& body : problem.bodies)
        body.solved = body.free;
    visitRegions(1, [&](std::span<const Index> blocks) {
        for (const Index block : blocks)
            applyGuesses(problem, problem.blocks[block]);
        return 0.0;
    });
    rows_->loadBodies(problem);

    double change = infinity;
    for (int sweep = 0; sweep < mostSweeps && change > tolerance; ++sweep) {
        change = visitRegions(1, [&](std::span<const Index> blocks) {
            if (sweep == 0)
                rows_->loadRows(problem, blocks);
            return rows_->sweep(problem, blocks);
        });
    }

    visitRegions(1, [&](std::span<const Index> blocks) {
        rows_->storeRows(problem, blocks);
        return 0.0;
    });
    rows_->storeBodies(problem);
    return change;
}

} // namespace orrery::rigid
