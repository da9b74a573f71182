#include "engine/sweep/variable.h"

#include "engine/core/text.h"

#include <QString>
#include <QStringList>

namespace orrery {
namespace {

/// A JSON list, or values between semicolons, or between commas if they have none of their own.
Result<std::vector<Json>> readList(const std::string& text, const Settable& settable) {
    const QString typed = QString::fromStdString(text).trimmed();
    if (typed.startsWith('[')) {
        const auto list = parseJson(text);
        if (list && settable.isCompound() && !list->empty() && list->front().is_number())
            return std::vector<Json>(1, *list);
        if (list || !typed.contains(';'))
            return list.map([](const Json& json) { return json.get<std::vector<Json>>(); });
    }
    std::vector<Json> values;
    for (const QString& entry : typed.split(typed.contains(';') || settable.isCompound() ? ';' : ',')) {
        if (entry.trimmed().isEmpty())
            continue;
        const auto value = readLooseValue(entry.trimmed().toStdString(), settable.type());
        ORRERY_TRY(value);
        values.push_back(*value);
    }
    return values;
}

Status checkTakes(const Interval& interval, const Settable& settable) {
    const AttributeInfo& attribute = *settable.attribute;
    const auto isWhole = [](double number) { return number == std::trunc(number); };
    ORRERY_TRY(interval.check());
    if (settable.type() == ValueType::Integer &&
        !(isWhole(interval.from) && isWhole(interval.step.value_or(interval.to))))
        return fail("{} takes whole numbers only", attribute.name);
    if (settable.type() == ValueType::Integer || settable.type() == ValueType::Number || !settable.member.empty())
        return {};
    if (componentCount(attribute.fallback) > 1)
        return fail("it is {}; vary one of them, as in {}.{}, or list whole values with semicolons between",
                    attribute.accepted(), attribute.name, attribute.type == ValueType::Color ? 'r' : 'x');
    return fail("it is {}, so it takes a list of values and no range", attribute.accepted());
}

} // namespace

Result<Variable> Variable::of(const Scene& scene, const Variation& variation) {
    const auto settable = Settable::find(scene, variation.name);
    ORRERY_TRY(settable);
    Variable variable;
    variable.name_ = variation.name;
    variable.settable_ = *settable;
    if (const auto* interval = std::get_if<Interval>(&variation.values)) {
        ORRERY_TRY(checkTakes(*interval, *settable));
        variable.interval_ = *interval;
        return variable;
    }
    auto listed = readList(std::get<std::string>(variation.values), *settable);
    ORRERY_TRY(listed);
    if (listed->empty())
        return fail("its list has no values");
    variable.listed_ = *std::move(listed);
    return variable;
}

std::size_t Variable::count() const {
    if (!interval_)
        return listed_.size();
    if (!interval_->step)
        return 0;
    const double steps = (interval_->to - interval_->from) / *interval_->step;
    return static_cast<std::size_t>(std::min(steps + 1e-6, double{mostTrials})) + 1;
}

Json Variable::valueAt(std::size_t choice) const {
    if (!interval_)
        return listed_[choice];
    const auto& [from, to, step] = *interval_;
    const double offset = static_cast<double>(choice) * *step;
    const double number =
        choice == 0 ? from : roundedAtScale(from + offset, std::max(std::abs(from), std::abs(offset)), 14);
    return Json(jsonNumber(std::clamp(number, std::min(from, to), std::max(from, to))));
}

double Variable::along(double share) const {
    const auto [low, high] = std::minmax(interval_->from, interval_->to);
    if (isWhole())
        return std::min(std::floor(low + share * (high - low + 1)), high);
    return std::clamp(roundedAtScale(low + share * (high - low), high - low, 7), low, high);
}

double roundedAtScale(double number, double scale, int digits) {
    const std::string scientific = fmt::format("{:e}", scale);
    const int exponent = std::stoi(scientific.substr(scientific.find('e') + 1));
    return parseNumber(fmt::format("{:.{}f}", number, std::max(digits - 1 - exponent, 0))).value_or(number);
}

} // namespace orrery
