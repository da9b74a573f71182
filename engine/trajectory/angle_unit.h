#pragma once

#include "engine/core/result.h"

namespace orrery {

enum class AngleUnit : std::uint8_t { Degrees, Radians };

/// `deg` or `rad`, or the whole word. It fails with what the text should have been.
Result<AngleUnit> readAngleUnit(const std::string& text);

} // namespace orrery
