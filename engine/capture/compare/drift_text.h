#pragma once

#include "engine/capture/compare/drift.h"

namespace orrery {

/// "4.2 cm".
std::string formatDistance(double metres);
/// "apart", "only_a" and so on.
std::string_view nameOf(DriftReport::Difference::Kind kind);

enum class BodyNaming : bool { Name, Path };

/// A clause such as "Ball is 1.2 cm off at 0.5 s (step 30)".
std::string describe(const DriftReport& drift, const DriftReport::Difference& difference, BodyNaming naming);
/// For a drift without any: "the same from 0 to 2 s", or "within 3 mm from 0 to 2 s".
std::string describeLikeness(const DriftReport& drift);

} // namespace orrery
