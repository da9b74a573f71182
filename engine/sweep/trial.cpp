#include "engine/sweep/trial.h"

#include "engine/core/stoppable_work.h"
#include "engine/script/authoring/expressions.h"

namespace orrery {
namespace {

SparsePlayer::Needs needsOf(const Sweep& sweep) {
    return {sweep.request().wantsGhosts ? ghostTimesOf(sweep) : std::vector{sweep.request().time},
            std::ranges::any_of(sweep.measures(), [](const Measure& measure) {
                return measure.field && measure.field->needsContacts();
            })};
}

} // namespace

SweepRunner::SweepRunner(const Sweep& sweep, const SimulationOptions& options)
    : sweep_(sweep), options_(options), player_(options, needsOf(sweep)) {}

SweepTrial SweepRunner::run(std::size_t index, TrialValues values) {
    SweepTrial trial{index, std::move(values), std::vector<Json>(sweep_.measures().size())};
    try {
        if (const Status status = measure(trial); !status)
            trial.error = status.error().message;
    } catch (const std::bad_alloc&) {
        trial.error = "it needs more memory than there is";
    } catch (const std::exception& error) {
        trial.error = fmt::format("the backend failed ({})", error.what());
    }
    abandonWorkIfStopped(); // Lua takes that for an error of its own.
    return trial;
}

/// A measure that fails does not spoil the others.
Status SweepRunner::measure(SweepTrial& trial) {
    const auto scene = sweep_.applied(sweep_.timeline().scene(), trial.values);
    ORRERY_TRY(scene);
    const double time = sweep_.request().time;
    const std::vector<Measure>& measures = sweep_.measures();
    std::optional<Expressions> lua; // An expression may look at any time, so it needs whole recordings.
    if (!std::ranges::all_of(measures, [](const Measure& each) { return each.field.has_value(); }))
        lua.emplace(*scene, options_);
    const auto playback = lua ? lua->simulate(time) : player_.play(*scene, &sweep_.timeline());
    ORRERY_TRY(playback);
    trial.warnings = sweep_.newWarningsOf(**playback);

    const Moment moment = Moment::of(*playback, time);
    cooked_.clear();
    std::ranges::transform(moment.worlds, std::back_inserter(cooked_), &WorldMoment::colliders);
    if (sweep_.request().wantsGhosts)
        trial.ghosts = ghostsOf(sweep_, *playback);
    Status status;
    for (std::size_t index = 0; index < measures.size(); ++index) {
        const Measure& each = measures[index];
        const auto result = each.field
                                ? each.field->read(moment).map([](const OrderedJson& json) { return Json(json); })
                                : lua->evaluate(each.expression, time);
        if (result)
            trial.results[index] = *result;
        else if (status)
            status = fail("cannot measure {}: {}", each.name, result.error().message);
    }
    return status;
}

} // namespace orrery
