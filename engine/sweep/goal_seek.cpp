#include "engine/sweep/goal_seek.h"

namespace orrery {
namespace {

/// Of the interval's length. Values that agree in so many digits are not told apart.
constexpr int soughtDigits = 8;

class GoalSeeker {
public:
    GoalSeeker(const Sweep& sweep, const SimulationOptions& options, const TrialSink& sink, const Progress& progress)
        : sweep_(sweep), pool_(sweep, options), sink_(sink), progress_(progress) {}

    Result<GoalOutcome> seek() {
        ORRERY_TRY(tryValues(firstPass()));
        if (!nearest_)
            return fail("no trial gave {} a number: {}", measureName(), firstRefusal_);
        const std::size_t most = trials_ + mostRefinements;
        while (!isReached() && trials_ + 2 <= most) {
            const std::vector<double> values = nextValues();
            if (values.empty())
                break;
            ORRERY_TRY(tryValues(values));
        }
        return GoalOutcome{*nearest_, trials_, isReached() ? std::nullopt : std::optional(shortfall())};
    }

private:
    struct Point {
        double value = 0;
        std::optional<double> miss; // The measure less the target, if it is a number.
    };

    const std::string& measureName() const { return sweep_.measures().front().name; }
    bool isReached() const { return leastMiss_ <= goal_.allowance(); }

    double tidied(double value) const {
        return variable_.isWhole() ? std::round(value)
                                   : roundedAtScale(value, interval_.to - interval_.from, soughtDigits);
    }

    std::vector<double> firstPass() const {
        std::vector<double> values{interval_.from};
        for (std::size_t choice = 1; choice < variable_.count(); ++choice)
            values.push_back(variable_.valueAt(choice).get<double>());
        for (std::size_t stretch = 1; !interval_.step && stretch < stretchesOfAPass; ++stretch)
            values.push_back(tidied(interval_.from +
                                    (interval_.to - interval_.from) * static_cast<double>(stretch) / stretchesOfAPass));
        values.push_back(interval_.to);
        values.erase(std::unique(values.begin(), values.end()), values.end());
        return values;
    }

    Status tryValues(const std::vector<double>& values) {
        const auto runOne = [&, first = trials_](SweepRunner& runner, std::size_t turn) {
            return runner.run(first + turn, TrialValues(1, Json(jsonNumber(values[turn]))));
        };
        const auto take = [&](SweepTrial trial) -> Status {
            note(trial);
            ORRERY_TRY(sink_(std::move(trial)));
            const auto done = static_cast<double>(++trials_); // How many are to come is not known.
            return progress_.reach(done / (done + stretchesOfAPass), fmt::format("Trial {}", trials_));
        };
        return pool_.run(values.size(), runOne, take, progress_.cancel);
    }

    void note(const SweepTrial& trial) {
        const Json& result = trial.results.front();
        const double value = trial.values.front().get<double>();
        const auto number = numberIn(result);
        const auto miss = number ? std::optional(*number - goal_.target) : std::nullopt;
        points_.insert(std::ranges::lower_bound(points_, value, {}, &Point::value), {value, miss});
        if (miss && std::abs(*miss) < leastMiss_) {
            leastMiss_ = std::abs(*miss);
            nearest_ = trial;
        }
        if (!miss && firstRefusal_.empty())
            firstRefusal_ = trial.error.value_or(result.is_array() ? "it has several; name one, as in position.x"
                                                                   : "it is " + excerpt(result));
    }

    /// Nothing if no new value lies between the point and the next.
    std::optional<double> between(std::size_t point, double share) const {
        const double low = points_[point].value;
        const double high = points_[point + 1].value;
        for (const double each : {share, 0.5})
            if (const double value = tidied(low + (high - low) * each); value > low && value < high)
                return value;
        return std::nullopt;
    }

    bool crossesAfter(std::size_t point) const {
        const auto& before = points_[point].miss;
        const auto& after = points_[point + 1].miss;
        return before && after && (*before < 0) != (*after < 0);
    }

    std::vector<double> nextValues() const {
        std::vector<double> values;
        const auto add = [&](std::optional<double> value) {
            if (value && std::ranges::count(values, *value) == 0)
                values.push_back(*value);
        };
        for (std::size_t point = 0; point + 1 < points_.size() && values.empty(); ++point) {
            if (!crossesAfter(point))
                continue;
            // A straight line ends the search soon where the measure is smooth, and halving does so anywhere.
            add(between(point, *points_[point].miss / (*points_[point].miss - *points_[point + 1].miss)));
            add(between(point, 0.5));
        }
        if (!values.empty() || jump())
            return values;
        // A peak between two trials may reach the target.
        const std::size_t nearest = placeOfNearest();
        if (nearest > 0)
            add(between(nearest - 1, 0.5));
        if (nearest + 1 < points_.size())
            add(between(nearest, 0.5));
        return values;
    }

    std::size_t placeOfNearest() const {
        const auto found = std::ranges::find(points_, nearest_->values.front().get<double>(), &Point::value);
        return static_cast<std::size_t>(found - points_.begin());
    }

    std::optional<std::size_t> jump() const {
        for (std::size_t point = 0; point + 1 < points_.size(); ++point)
            if (crossesAfter(point))
                return point;
        return std::nullopt;
    }

    std::string shortfall() const {
        if (const auto point = jump())
            return fmt::format("{} jumps past {}, from {:.6g} at {} to {:.6g} at {}", measureName(), goal_.target,
                               *points_[*point].miss + goal_.target, points_[*point].value,
                               *points_[*point + 1].miss + goal_.target, points_[*point + 1].value);
        return fmt::format("{} does not reach {} from {} to {}, and comes nearest with {} at {}", measureName(),
                           goal_.target, interval_.from, interval_.to, briefText(nearest_->results.front()),
                           briefText(nearest_->values.front()));
    }

    const Sweep& sweep_;
    TrialPool pool_;
    const TrialSink& sink_;
    const Progress& progress_;
    const Goal& goal_ = *sweep_.request().goal;
    const Variable& variable_ = sweep_.variables().front();
    const Interval& interval_ = *variable_.interval();
    std::vector<Point> points_; // In order of value.
    std::optional<SweepTrial> nearest_;
    double leastMiss_ = infinity;
    std::size_t trials_ = 0;
    std::string firstRefusal_;
};

} // namespace

Result<GoalOutcome> seekGoal(const Sweep& sweep, const SimulationOptions& options, const TrialSink& sink,
                             const Progress& progress) {
    return GoalSeeker(sweep, options, sink, progress).seek();
}

} // namespace orrery
