#include "engine/sweep/measure.h"

#include "engine/script/authoring/expressions.h"

namespace orrery {

Result<Measure> Measure::of(const Scene& scene, std::string_view text) {
    constexpr std::string_view ofLua = "lua:";
    Measure measure{std::string(text)};
    if (const std::size_t end = text.find_first_of("=/:"); end > 0 && end < text.size() && text[end] == '=') {
        measure.name.resize(end);
        text.remove_prefix(end + 1);
    }
    if (text.starts_with(ofLua)) {
        measure.expression = text.substr(ofLua.size());
        return Expressions::check(measure.expression).map([&] { return measure; });
    }
    if (!text.starts_with('/'))
        return fail("it is neither PATH:FIELD nor lua:EXPRESSION");
    return InspectedField::find(scene, text).map([&](const InspectedField& field) {
        return Measure{measure.name, field};
    });
}

std::optional<double> numberIn(const Json& value, std::optional<std::size_t> component) {
    if (component)
        return value.is_array() && *component < value.size() ? numberIn(value[*component]) : std::nullopt;
    if (value.is_boolean())
        return value.get<bool>() ? 1 : 0;
    return value.is_number() && std::isfinite(value.get<double>()) ? std::optional(value.get<double>()) : std::nullopt;
}

std::string briefText(const Json& value) {
    if (value.is_string())
        return value.get<std::string>();
    if (value.is_number_float())
        return fmt::format("{:.6g}", value.get<double>());
    if (!value.is_array() || value.empty() || !value.front().is_number())
        return compactText(OrderedJson(value));
    // Beside larger components, the dust of rounding is left out.
    double largest = 0;
    for (const Json& component : value)
        largest = std::max(largest, std::abs(numberIn(component).value_or(0)));
    std::vector<std::string> components;
    for (const Json& component : value) {
        const auto number = numberIn(component);
        components.push_back(number && std::abs(*number) < largest * 1e-6 ? "0" : briefText(component));
    }
    return fmt::to_string(fmt::join(components, ", "));
}

} // namespace orrery
