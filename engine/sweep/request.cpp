#include "engine/sweep/request.h"

#include "engine/core/text.h"
#include "engine/io/settable.h"
#include "engine/playback/queries/quoting.h"

namespace orrery {

Status Interval::check() const {
    if (std::max(std::abs(from), std::abs(to)) > Range().max)
        return fail("no number can be larger than 1e12");
    if (step == 0.0)
        return fail("the step cannot be 0");
    if (step && (to - from) * *step < 0)
        return fail("a step of {} never gets from {} to {}", *step, from, to);
    return {};
}

Result<Variation> Variation::parse(std::string_view text) {
    const std::size_t equals = findAssignment(text);
    const std::string name(text.substr(0, equals));
    if (equals == std::string_view::npos || name.find(':') == std::string::npos)
        return fail("it must be PATH:ATTRIBUTE=FROM:TO:STEP, or have a list after the =");
    const std::string_view values = text.substr(equals + 1);
    if (values.find(':') == std::string_view::npos || values.find_first_of("[{\"") != std::string_view::npos)
        return Variation{name, std::string(values)};
    const auto numbers = parseNumbers(values, ':').value_or(std::vector<double>());
    if (numbers.size() != 2 && numbers.size() != 3)
        return fail("FROM:TO:STEP must be three finite numbers");
    const Interval interval{numbers[0], numbers[1], numbers.size() == 3 ? std::optional(numbers[2]) : std::nullopt};
    return interval.check().map([&] { return Variation{name, interval}; });
}

std::string Variation::text() const {
    const auto* interval = std::get_if<Interval>(&values);
    if (!interval)
        return name + '=' + std::get<std::string>(values);
    return fmt::format("{}={}:{}{}", name, interval->from, interval->to,
                       interval->step ? fmt::format(":{}", *interval->step) : "");
}

std::string SweepRequest::commandLine(std::string_view file) const {
    std::string line = "orrery sweep " + shellWord(file);
    for (const Variation& variation : variations)
        line += " --vary " + shellWord(variation.text());
    for (const std::string& measure : measures)
        line += " --measure " + shellWord(measure);
    line += fmt::format(" --time {}", time);
    if (random)
        line += fmt::format(" --random {} --seed {}", random->count, random->seed);
    if (goal)
        line += fmt::format(" --goal {}", goal->target);
    if (goal && goal->tolerance)
        line += fmt::format(" --tolerance {}", *goal->tolerance);
    return line;
}

double Goal::allowance() const {
    return tolerance.value_or(1e-4 * (target == 0 ? 1 : std::abs(target)));
}

} // namespace orrery
