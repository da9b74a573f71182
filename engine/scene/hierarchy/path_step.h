#pragma once

#include "engine/core/result.h"

namespace orrery {

/// What lies between two slashes of a path.
struct PathStep {
    std::string name;
    std::size_t ordinal = 1; // Among the siblings of that name.
};

std::string stepFor(std::string_view name, std::size_t ordinal);
/// Consumes one step and the slash after it.
Result<PathStep> takeStep(std::string_view& text);

} // namespace orrery
