#include "engine/physics/solver/exact_solver.h"

#include <algorithm>
#include <random>
#include <ranges>
#include <utility>

namespace orrery::rigid {
namespace {

/// The stiffest spring, against the mass of all the bodies together.
constexpr double stiffest = 1e6;
/// Contacts start at this many times their own mass. While springs are soft, Newton's method soon finds which hold.
constexpr double firstStiffness = 30;
/// Limits and motors seldom change between holding and yielding, so they are this many times stiffer.
constexpr double leadOfJoints = 1e4;
constexpr int mostRounds = 24;
constexpr std::size_t mostFactorings = 120;

Vec6 joined(const Vec3& linear, const Vec3& angular) {
    return {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
}

Twist twistOf(const Vec6& v) {
    return {{v[0], v[1], v[2]}, {v[3], v[4], v[5]}};
}

double inner(const Vec6& a, const Vec6& b) {
    return (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5]);
}

void addTimes(Vec6& sum, const Vec6& vector, double factor) {
    for (std::size_t part = 0; part < 6; ++part)
        sum[part] += vector[part] * factor;
}

void addOuter(Mat6& sum, const Vec6& left, const Vec6& right, double factor) {
    for (std::size_t row = 0; row < 6; ++row)
        addTimes(sum[row], right, left[row] * factor);
}

/// Half of the sum at a time fits in the processor's registers.
template <class Spring>
void addProducts(Mat6& sum, std::span<Spring> springs, Vec6 Spring::* left, Vec6 Spring::* right) {
    for (std::size_t row = 0; row < 6; row += 3) {
        std::array part{sum[row], sum[row + 1], sum[row + 2]};
        for (const Spring& spring : springs) {
            if (spring.curvature == 0)
                continue;
            addTimes(part[0], spring.*right, (spring.*left)[row] * spring.curvature);
            addTimes(part[1], spring.*right, (spring.*left)[row + 1] * spring.curvature);
            addTimes(part[2], spring.*right, (spring.*left)[row + 2] * spring.curvature);
        }
        std::ranges::copy(part, sum.begin() + static_cast<std::ptrdiff_t>(row));
    }
}

Vec6 unlocked(const Mobile& body, const Vec3& linear, const Vec3& angular) {
    const Mat3& turns = body.inverseInertia;
    return joined(linear * sign(body.inverseMass), angular * sign(Vec3(turns[0].x, turns[1].y, turns[2].z)));
}

Vec6 momentumOf(const Mobile& body, const Twist& twist) {
    return joined(body.mass * twist.linear, body.inertia * twist.angular);
}

/// That rows must give a body for it to move so.
Vec6 momentumBeyondFree(const Mobile& body, const Vec6& velocity) {
    const auto [linear, angular] = twistOf(velocity);
    return momentumOf(body, {linear - body.free.linear, angular - body.free.angular});
}

} // namespace

bool ExactSolver::arrange(const Problem& problem, std::size_t mostCost) {
    links_.clear();
    for (const Block& block : problem.blocks)
        if (block.a != 0 && block.b != 0)
            links_.emplace_back(block.a, block.b);
    for (const Gear& gear : problem.gears) {
        const Block& block = *std::ranges::find_if(problem.blocks, [&](const Block& any) {
            return gear.row >= any.first && gear.row < any.first + any.count;
        });
        for (const Index own : {block.a, block.b})
            for (const Index other : {gear.a, gear.b})
                if (own != 0 && other != 0 && own != other)
                    links_.emplace_back(own, other);
    }
    startAfresh();
    return matrix_.arrange(problem.bodies.size(), links_, mostCost);
}

void ExactSolver::startAfresh() {
    factored_.clear();
    stiffness_ = firstStiffness;
}

double ExactSolver::solve(Problem& problem, const Effort& effort) {
    workLeft_ =
        static_cast<std::ptrdiff_t>(std::min(effort.mostWork, mostFactorings * (matrix_.cost() + problem.rows.size())));
    load(problem);
    const double lightest =
        std::ranges::min(problem.bodies | std::views::drop(1) | std::views::transform(&Mobile::mass));
    leastGain_ = 1e-2 * lightest * effort.tolerance * effort.tolerance;
    stiffen(problem);
    setBounds(problem, 1);

    double error = infinity;
    double share = 1;
    double lastShift = infinity;
    double stiffestUsable = infinity;
    for (int round = 0; round < mostRounds && (workLeft_ > 0 || (error == infinity && round < 5)); ++round) {
        const auto steps = minimise(problem, error == infinity);
        if (!steps) {
            // Impulses mean nothing until the energy is least. Softer springs get there sooner.
            stiffestUsable = stiffness_ = stiffness_ / 30;
            stiffen(problem);
            continue;
        }
        const auto [given, canStiffen] = preload(problem);
        const double shifted = setBounds(problem, share);
        // Friction and load can chase each other, so the bounds go less of the way for as long as they do.
        if (round >= 3)
            share = std::min(0.6, share * (shifted > std::max(lastShift, effort.frictionTolerance) ? 0.5 : 1));
        lastShift = shifted;
        const double before = std::exchange(error, given);
        if (given <= effort.tolerance && shifted <= effort.frictionTolerance)
            break;
        if (share < 0.05 && !(canStiffen && given > 10 * effort.tolerance))
            break;
        if (!canStiffen && given > shifted && given > before / 1.5)
            break; // The rows contradict each other, as when something is crushed.
        if (canStiffen && given > effort.tolerance && given > before / 4) {
            stiffness_ = std::min(stiffness_ * (*steps <= 3 ? 100 : *steps <= 8 ? 10 : 3), stiffestUsable);
            stiffestUsable *= 3;
            stiffen(problem);
        }
    }
    return error;
}

std::pair<double, bool> ExactSolver::preload(Problem& problem) const {
    for (std::size_t body = 1; body < velocities_.size(); ++body)
        problem.bodies[body].solved = twistOf(velocities_[body]);
    double given = 0;
    bool canStiffen = false;
    for (std::size_t index = 0; index < springs_.size(); ++index) {
        const Spring& spring = springs_[index];
        const double impulse = std::clamp(spring.wanted, spring.least, spring.most);
        given = std::max(given, std::abs(impulse - std::exchange(problem.rows[index].impulse, impulse)) * spring.give);
        canStiffen |= spring.give > spring.leastGive;
    }
    return {given, canStiffen};
}

/// By power iteration, from turns that follow no pattern.
double ExactSolver::quickestSwing(std::span<const Mat3> stiffnesses) {
    constexpr int turns = 5;
    std::minstd_rand random;
    const auto any = [&] { return static_cast<double>(random() % 201) - 100; };
    for (Vec6& turn : direction_)
        turn = {0, 0, 0, any(), any(), any()};
    double energy = 0;
    double before = 0;
    for (int turn = 0; turn <= turns; ++turn) {
        if (turn > 0)
            matrix_.solve(direction_);
        before = std::exchange(energy, 0);
        for (std::size_t body = 0; body < direction_.size(); ++body) {
            const Vec3 angle = twistOf(direction_[body]).angular;
            direction_[body] = joined(Vec3(0), stiffnesses[body] * angle);
            energy += dot(angle, stiffnesses[body] * angle);
        }
    }
    return before > 0 ? std::sqrt(energy / before) : 0;
}

void ExactSolver::load(const Problem& problem) {
    double mass = 0;
    Bounds spread;
    velocities_.clear();
    for (const Mobile& body : problem.bodies) {
        velocities_.push_back(joined(body.free.linear, body.free.angular));
        mass += body.mass;
        if (body.mass > 0)
            spread.add(Bounds{body.centre, body.centre}.grown(body.reach));
    }
    const double squareRadius = dot(spread.size(), spread.size()) / 12;

    springs_.assign(problem.rows.size(), {});
    for (const Block& block : problem.blocks) {
        const Mobile& a = problem.bodies[block.a];
        const Mobile& b = problem.bodies[block.b];
        for (Index index = block.first; index < block.first + block.count; ++index) {
            const Row& row = problem.rows[index];
            Spring& spring = springs_[index];
            if ((spring.mobility = Response(row, a, b).mobility) == 0)
                continue;
            spring.ofA = unlocked(a, row.along, row.aboutA);
            spring.ofB = unlocked(b, -row.along, row.aboutB);
            spring.a = block.a;
            spring.b = block.b;
            const double leverage = std::max(dot(row.aboutA, row.aboutA), dot(row.aboutB, row.aboutB)) / squareRadius;
            // Beyond this, a light body's own mass would be lost in rounding.
            spring.leastGive =
                std::max((dot(row.along, row.along) + leverage) / (stiffest * mass), 1e-12 * spring.mobility);
        }
    }
    leads_.clear();
    for (const auto& [row, a, b, lead] : problem.gears) {
        springs_[row].lead = static_cast<Index>(leads_.size());
        leads_.push_back({unlocked(problem.bodies[a], lead.along, lead.aboutA),
                          unlocked(problem.bodies[b], -lead.along, lead.aboutB), a, b});
        springs_[row].leastGive *= 1 + dot(lead.along, lead.along) + dot(lead.aboutA, lead.aboutA);
    }
}

inline double ExactSolver::speedOf(const Spring& spring, std::span<const Vec6> velocities) const {
    const auto between = [&](const auto& ends) {
        return inner(ends.ofA, velocities[ends.a]) + inner(ends.ofB, velocities[ends.b]);
    };
    return spring.lead == nobody ? between(spring) : between(spring) + between(leads_[spring.lead]);
}

void ExactSolver::stiffen(const Problem& problem) {
    for (const Block& block : problem.blocks) {
        for (Index index = block.first; index < block.first + block.count; ++index) {
            Spring& spring = springs_[index];
            if (spring.mobility == 0)
                continue;
            const Row& row = problem.rows[index];
            const bool isBounded = row.least > -infinity || row.most < infinity;
            const double stiffness = block.pushes > 0 ? stiffness_ : isBounded ? stiffness_ * leadOfJoints : infinity;
            spring.give = std::max(spring.mobility / stiffness, spring.leastGive);
            spring.stiffness = 1 / (spring.give + row.softness);
        }
    }
}

/// Friction's follow the load. Returns the most speed that the change of one stands for.
double ExactSolver::setBounds(const Problem& problem, double share) {
    double shifted = 0;
    for (const Block& block : problem.blocks) {
        const double mass = std::max(problem.bodies[block.a].mass, problem.bodies[block.b].mass);
        double load = 0;
        for (Index index = block.first; index < block.first + block.count; ++index) {
            const Row& row = problem.rows[index];
            Spring& spring = springs_[index];
            if (spring.mobility == 0)
                continue;
            if (block.pushes == 0 || index < block.first + block.pushes) {
                load += row.impulse;
                spring.least = row.least;
                spring.most = row.most;
                continue;
            }
            const double most = row.most * load;
            shifted = std::max(shifted, std::abs(std::clamp(spring.wanted, -most, most) - row.impulse) / mass);
            spring.most += share * (most - spring.most);
            spring.least = -spring.most;
        }
    }
    return shifted;
}

bool ExactSolver::measure(const Problem& problem) {
    bool hasChanged = false;
    for (std::size_t index = 0; index < springs_.size(); ++index) {
        const Row& row = problem.rows[index];
        Spring& spring = springs_[index];
        const double speed = speedOf(spring, velocities_);
        const double before = spring.wanted;
        spring.wanted = (row.impulse * spring.give + row.speed - speed) * spring.stiffness;
        const bool holds = spring.wanted > spring.least && spring.wanted < spring.most;
        const bool hasCrossed = !holds && (before >= spring.most) != (spring.wanted >= spring.most);
        const bool changes = std::exchange(spring.holds, holds) != holds || (hasCrossed && spring.most > spring.least);
        hasChanged |= changes;
        // Friction holds over so narrow a range of speeds that a step would leap across it, and the next one back.
        const bool wavers = changes && !holds && spring.least < 0 && spring.most > 0;
        spring.curvature = holds ? spring.stiffness
                           : wavers
                               ? spring.stiffness * std::clamp(spring.wanted, spring.least, spring.most) / spring.wanted
                               : 0;
    }
    return hasChanged;
}

std::optional<int> ExactSolver::minimise(const Problem& problem, bool trustsGuesses) {
    constexpr int mostSteps = 25;
    measure(problem);
    for (std::size_t index = 0; index < springs_.size(); ++index) {
        Spring& spring = springs_[index];
        // What held before most likely holds now, though the velocities do not show it yet.
        if (const double guess = problem.rows[index].impulse; trustsGuesses) {
            spring.holds = guess > spring.least * (1 - 1e-6) && guess < spring.most * (1 - 1e-6);
            spring.wanted = spring.holds ? spring.wanted : guess * (1 + 1e-5);
        }
        spring.curvature = spring.holds ? spring.stiffness : 0;
    }

    for (int step = 1; step <= mostSteps; ++step) {
        const bool isNewtons =
            std::ranges::all_of(springs_, [](const Spring& spring) { return spring.holds || spring.curvature == 0; });
        factor(problem);
        findDirection(problem);
        const double stride = std::exchange(trustsGuesses, false) ? 1 : searchLine(problem);
        for (std::size_t body = 1; body < velocities_.size(); ++body)
            addTimes(velocities_[body], direction_[body], stride);
        if ((!measure(problem) && isNewtons && std::abs(stride - 1) < 1e-3) || stride == 0)
            return step;
    }
    return std::nullopt;
}

void ExactSolver::factor(const Problem& problem) {
    workLeft_ -= static_cast<std::ptrdiff_t>(springs_.size());
    if (std::ranges::equal(springs_, factored_, {}, &Spring::curvature) && !springs_.empty())
        return;
    factored_.resize(springs_.size());
    std::ranges::transform(springs_, factored_.begin(), &Spring::curvature);
    workLeft_ -= static_cast<std::ptrdiff_t>(matrix_.cost());

    matrix_.clear();
    for (Index index = 0; index < problem.bodies.size(); ++index) {
        const Mobile& body = problem.bodies[index];
        Mat6& own = matrix_.diagonal(index);
        for (std::size_t row = 0; row < 3; ++row) {
            own[row][row] = index == 0 ? 1 : body.mass;
            own[row + 3] = joined(Vec3(0), body.inertia[static_cast<int>(row)]);
        }
    }
    for (const Block& block : problem.blocks) {
        const bool isALater = matrix_.isLater(block.a, block.b);
        Mat6* shared = block.a == 0 || block.b == 0 ? nullptr
                       : isALater                   ? &matrix_.between(block.a, block.b)
                                                    : &matrix_.between(block.b, block.a);
        const std::span springs = std::span(springs_).subspan(block.first, block.count);
        if (block.a != 0)
            addProducts(matrix_.diagonal(block.a), springs, &Spring::ofA, &Spring::ofA);
        if (block.b != 0)
            addProducts(matrix_.diagonal(block.b), springs, &Spring::ofB, &Spring::ofB);
        if (shared)
            addProducts(*shared, springs, isALater ? &Spring::ofA : &Spring::ofB,
                        isALater ? &Spring::ofB : &Spring::ofA);
    }
    for (const Gear& gear : problem.gears)
        addLeadToMatrix(springs_[gear.row]);
    matrix_.factor();
}

/// The products of its four ends, but for those of its own two with each other.
void ExactSolver::addLeadToMatrix(const Spring& spring) {
    const Lead& lead = leads_[spring.lead];
    const std::array bodies{spring.a, spring.b, lead.a, lead.b};
    const std::array ends{&spring.ofA, &spring.ofB, &lead.ofA, &lead.ofB};
    for (std::size_t left = 0; left < ends.size(); ++left) {
        for (std::size_t right = left < 2 ? 2 : 0; right < ends.size(); ++right) {
            const Index row = bodies[left];
            const Index column = bodies[right];
            if (row != 0 && column != 0 && (row == column || matrix_.isLater(row, column)))
                addOuter(row == column ? matrix_.diagonal(row) : matrix_.between(row, column), *ends[left],
                         *ends[right], spring.curvature);
        }
    }
}

void ExactSolver::findDirection(const Problem& problem) {
    direction_.assign(velocities_.size(), {});
    for (std::size_t body = 1; body < velocities_.size(); ++body)
        addTimes(direction_[body], momentumBeyondFree(problem.bodies[body], velocities_[body]), -1);
    for (const Spring& spring : springs_) {
        const double impulse = spring.holds ? spring.wanted : std::clamp(spring.wanted, spring.least, spring.most);
        const auto push = [&](const auto& ends) {
            addTimes(direction_[ends.a], ends.ofA, impulse);
            addTimes(direction_[ends.b], ends.ofB, impulse);
        };
        push(spring);
        if (spring.lead != nobody)
            push(leads_[spring.lead]);
    }
    matrix_.solve(direction_);
}

/// The stride along the direction at which the energy is least. Its slope is linear between springs' bounds.
double ExactSolver::searchLine(const Problem& problem) {
    constexpr int mostTries = 30;
    double start = 0;
    double curvature = 0;
    for (std::size_t body = 1; body < velocities_.size(); ++body) {
        start += inner(direction_[body], momentumBeyondFree(problem.bodies[body], velocities_[body]));
        curvature += inner(direction_[body], momentumOf(problem.bodies[body], twistOf(direction_[body])));
    }
    for (Spring& spring : springs_)
        spring.slope = speedOf(spring, direction_);
    const auto slopeAt = [&](double stride) {
        std::pair slope(start + stride * curvature, curvature);
        for (const Spring& spring : springs_) {
            const double wanted = spring.wanted - stride * spring.slope * spring.stiffness;
            const double impulse = std::clamp(wanted, spring.least, spring.most);
            slope.first -= spring.slope * impulse;
            slope.second += impulse == wanted ? spring.slope * spring.slope * spring.stiffness : 0;
        }
        return slope;
    };

    const double steepest = -slopeAt(0).first;
    if (!(steepest > leastGain_))
        return 0;
    double low = 0;
    double high = infinity;
    double stride = 1;
    for (int count = 0; count < mostTries; ++count) {
        const auto [slope, rise] = slopeAt(stride);
        if (std::abs(slope) < 1e-3 * steepest)
            break;
        (slope < 0 ? low : high) = stride;
        stride -= slope / rise;
        if (!(stride > low && stride < high))
            stride = high == infinity ? 2 * low : (low + high) / 2;
    }
    return stride;
}

} // namespace orrery::rigid
