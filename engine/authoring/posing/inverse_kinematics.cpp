#include "engine/authoring/posing/inverse_kinematics.h"

#include "engine/core/portable_math.h"

#include <array>

namespace orrery {
namespace {

/// A move and a turn. Lengths count in the chain's own length, so that a step suits a robot of any size.
using Spatial = std::array<double, 6>;

double inner(const Spatial& first, const Spatial& second) {
    double sum = 0;
    for (std::size_t row = 0; row < first.size(); ++row)
        sum += first[row] * second[row];
    return sum;
}

/// The least change of the variables, whose effects are the columns, that makes up the error but for the damping.
std::vector<double> dampedChange(std::span<const Spatial> columns, Spatial error, double damping) {
    constexpr std::size_t size = std::tuple_size_v<Spatial>;
    std::array<Spatial, size> matrix{};
    for (std::size_t row = 0; row < size; ++row) {
        matrix[row][row] = damping;
        for (const Spatial& column : columns)
            for (std::size_t other = 0; other < size; ++other)
                matrix[row][other] += column[row] * column[other];
    }
    // It is positive definite, so elimination needs no pivoting.
    for (std::size_t pivot = 0; pivot < size; ++pivot) {
        for (std::size_t row = 0; row < size; ++row) {
            const double share = row == pivot ? 0 : matrix[row][pivot] / matrix[pivot][pivot];
            for (std::size_t other = pivot; other < size; ++other)
                matrix[row][other] -= share * matrix[pivot][other];
            error[row] -= share * error[pivot];
        }
    }
    for (std::size_t row = 0; row < size; ++row)
        error[row] /= matrix[row][row];
    std::vector<double> change;
    for (const Spatial& column : columns)
        change.push_back(inner(column, error));
    return change;
}

class ChainSolver {
public:
    struct Trial {
        JointValues values;
        Pose tip;
        Spatial error{};
        std::vector<Spatial> columns; // By variable.

        double cost() const { return inner(error, error); }
        bool hasArrived() const { return cost() < 1e-16; }
    };

    ChainSolver(const Kinematics& kinematics, const JointValues& from, std::span<const std::size_t> variables,
                const LinkGoal& goal)
        : kinematics_(kinematics), mechanism_(kinematics.mechanism()), variables_(variables), goal_(goal),
          variableOf_(mechanism_.axes.size(), noIndex) {
        for (std::size_t variable = 0; variable < variables.size(); ++variable)
            variableOf_[variables[variable]] = variable;
        for (std::size_t link = goal.link; link != noIndex; link = mechanism_.links[link].parent)
            chain_.push_back(link);
        std::ranges::reverse(chain_);

        std::vector<Pose> frames;
        Vec3 point = follow(from, frames).apply(goal.grip);
        double length = 0;
        for (std::size_t step = chain_.size(); step-- > 0;)
            if (mechanism_.links[chain_[step]].axis != noIndex)
                length += distance(std::exchange(point, frames[step].position), frames[step].position);
        size_ = length > 1e-9 ? length : 1;
    }

    /// Levenberg and Marquardt's method: only a step that comes closer is taken, so it cannot shake.
    Trial descend(JointValues values) const {
        constexpr int mostSteps = 200;
        constexpr double leastDamping = 1e-9;
        constexpr double mostDamping = 1e4;
        Trial best = attempt(std::move(values));
        double damping = 0.01;
        for (int step = 0; step < mostSteps && !best.hasArrived() && damping < mostDamping * (1 + best.cost());
             ++step) {
            Trial next = attempt(stepFrom(best, damping));
            const double gain = std::sqrt(best.cost()) - std::sqrt(next.cost());
            damping = gain > 0 ? std::max(damping / 3, leastDamping) : damping * 5;
            if (gain > 0)
                best = std::move(next);
            if (gain > 0 && gain < 1e-11)
                break;
        }
        return best;
    }

    /// A straight chain cannot tell which way to bend. Joints that only roll it are left alone.
    JointValues bent(const Trial& trial, double degrees) const {
        JointValues values = trial.values;
        for (std::size_t variable = 0; variable < variables_.size(); ++variable) {
            const Mechanism::Axis& axis = mechanism_.axes[variables_[variable]];
            const Spatial& column = trial.columns[variable];
            if (axis.slides || length(Vec3(column[0], column[1], column[2])) < 0.02)
                continue;
            double& value = values[variables_[variable]];
            const double turn = degrees / static_cast<double>(variables_.size());
            value += axis.clamped(value + turn) == value + turn ? turn : -turn;
        }
        return values;
    }

    /// Successive numbers spread evenly over all that the joints can do.
    JointValues scattered(JointValues values, int number) const {
        for (double stride = 0; const std::size_t index : variables_) {
            const Mechanism::Axis& axis = mechanism_.axes[index];
            const double share = std::fmod(number * std::sqrt(2.1 + 1.3 * stride++), 1.0);
            if (axis.isLimited())
                values[index] = glm::mix(axis.limits.min, axis.limits.max, share);
            else if (!axis.slides)
                values[index] += 360 * (share - 0.5);
        }
        return values;
    }

private:
    /// Gives the last link's pose, and adds the frame of each joint on the way.
    Pose follow(const JointValues& values, std::vector<Pose>& frames) const {
        Pose pose;
        for (const std::size_t link : chain_) {
            const std::size_t axis = mechanism_.links[link].axis;
            frames.push_back(kinematics_.jointFrame(link, pose));
            pose = kinematics_.linkPose(link, frames.back(), axis == noIndex ? 0 : values[axis]);
        }
        return pose;
    }

    /// Degrees or metres in one unit of a variable.
    double unitOf(std::size_t axis) const { return mechanism_.axes[axis].slides ? size_ : glm::degrees(1.0); }

    Spatial weighed(Vec3 move, Vec3 turn) const {
        constexpr double slackWeight = 0.1;
        constexpr double turnWeight = 0.3;
        move = (move - (1 - slackWeight) * dot(move, goal_.slack) * goal_.slack) / size_;
        turn *= goal_.rotation ? turnWeight : 0;
        return {move.x, move.y, move.z, turn.x, turn.y, turn.z};
    }

    Trial attempt(JointValues values) const {
        for (const std::size_t axis : variables_)
            values[axis] = mechanism_.axes[axis].clamped(values[axis]);
        Trial trial{.values = mechanism_.geared(std::move(values)), .columns = std::vector<Spatial>(variables_.size())};
        std::vector<Pose> frames;
        trial.tip = follow(trial.values, frames);
        const Vec3 grip = trial.tip.apply(goal_.grip);
        const Quat turn = goal_.rotation.value_or(trial.tip.rotation) * conjugate(trial.tip.rotation);
        trial.error = weighed(goal_.position - grip, Vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -2.0 : 2.0));

        for (std::size_t step = 0; step < chain_.size(); ++step) {
            const Mechanism::Link& link = mechanism_.links[chain_[step]];
            if (link.axis == noIndex)
                continue;
            const Mechanism::Axis& axis = mechanism_.axes[link.axis];
            const std::size_t driver = axis.leader == noIndex ? link.axis : axis.leader;
            if (variableOf_[driver] == noIndex)
                continue;
            const double rate = axis.ratio * unitOf(driver) * (link.isReversed ? -1 : 1);
            const Vec3 along = frames[step].rotation * Vec3(0, 0, axis.slides ? rate : glm::radians(rate));
            const Spatial effect =
                axis.slides ? weighed(along, Vec3(0)) : weighed(cross(along, grip - frames[step].position), along);
            for (std::size_t row = 0; row < effect.size(); ++row)
                trial.columns[variableOf_[driver]][row] += effect[row];
        }
        return trial;
    }

    /// A joint that presses on its limit leaves the work to the others.
    JointValues stepFrom(const Trial& trial, double damping) const {
        constexpr double longestStep = 0.3;
        std::vector<Spatial> columns = trial.columns;
        for (std::size_t variable = 0; variable < variables_.size(); ++variable) {
            const Range& limits = mechanism_.axes[variables_[variable]].limits;
            if (trial.values[variables_[variable]] ==
                (inner(columns[variable], trial.error) > 0 ? limits.max : limits.min))
                columns[variable] = {};
        }
        // The farther the goal, the less a straight step is to be trusted.
        const double distrust = std::min(trial.cost(), std::sqrt(trial.cost())) / 2;
        const std::vector<double> change = dampedChange(columns, trial.error, damping + distrust);
        double longest = longestStep;
        for (std::size_t variable = 0; variable < variables_.size(); ++variable)
            if (!mechanism_.axes[variables_[variable]].slides)
                longest = std::max(longest, std::abs(change[variable]));
        JointValues values = trial.values;
        for (std::size_t variable = 0; variable < variables_.size(); ++variable)
            values[variables_[variable]] += change[variable] * longestStep / longest * unitOf(variables_[variable]);
        return values;
    }

    const Kinematics& kinematics_;
    const Mechanism& mechanism_;
    std::span<const std::size_t> variables_; // Axes.
    const LinkGoal& goal_;
    std::vector<std::size_t> variableOf_; // By axis.
    std::vector<std::size_t> chain_;      // Links, from the base on.
    double size_ = 1;
};

} // namespace

std::vector<std::size_t> axesMoving(const Mechanism& mechanism, std::size_t link, double time) {
    std::vector<std::size_t> found;
    for (; link != noIndex; link = mechanism.links[link].parent) {
        std::size_t axis = mechanism.links[link].axis;
        if (axis != noIndex && mechanism.axes[axis].leader != noIndex)
            axis = mechanism.axes[axis].leader;
        if (axis != noIndex && mechanism.axes[axis].isPosableAt(time))
            found.push_back(axis);
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

Reached reachFor(const Kinematics& kinematics, const JointValues& from, std::span<const std::size_t> axes,
                 const LinkGoal& goal, Search search) {
    constexpr int mostRestarts = 32;
    constexpr double clearlyBetter = 0.8; // Less would let the joints wander while the goal is out of reach.
    const ChainSolver solver(kinematics, from, axes, goal);
    ChainSolver::Trial best = solver.descend(from);
    const auto consider = [&](JointValues values) {
        if (auto other = solver.descend(std::move(values)); other.cost() < clearlyBetter * best.cost())
            best = std::move(other);
    };
    for (const double degrees : {20.0, -20.0})
        if (!best.hasArrived())
            consider(solver.bent(best, degrees));
    for (int number = 1; search == Search::Wide && number <= mostRestarts && !best.hasArrived(); ++number)
        consider(solver.scattered(from, number));

    const Vec3 position = best.tip.apply(goal.grip);
    const Quat turn = goal.rotation.value_or(best.tip.rotation) * conjugate(best.tip.rotation);
    return {std::move(best.values), position, distance(position, goal.position),
            2 * portable::atan2Degrees(length(Vec3(turn.x, turn.y, turn.z)), std::abs(turn.w))};
}

} // namespace orrery
