#pragma once

#include "engine/inspection/field.h"

namespace orrery {

/// What is read of each trial.
struct Measure {
    std::string name;                    // Its label, or else all of its text.
    std::optional<InspectedField> field; // Otherwise it is the Lua expression.
    std::string expression;

    /// From `PATH:FIELD` or `lua:EXPRESSION`, after an optional `LABEL=`.
    static Result<Measure> of(const Scene& scene, std::string_view text);
};

/// A number or one of a list of them. True is 1.
std::optional<double> numberIn(const Json& value, std::optional<std::size_t> component = {});
/// For people: with six digits, and without quotes or brackets.
std::string briefText(const Json& value);

} // namespace orrery
