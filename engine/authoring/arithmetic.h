#pragma once

#include "engine/core/result.h"

#include <string_view>

namespace orrery {

/// The finite value of what was typed into a number field: `+ - * / ^`, parentheses, `pi`, and numbers such as `1.5`,
/// `1,5` or `2e-3`.
Result<double> evaluateArithmetic(std::string_view text);

} // namespace orrery
