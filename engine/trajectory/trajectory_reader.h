#pragma once

#include "engine/core/progress.h"
#include "engine/trajectory/trajectory.h"

namespace orrery {

inline constexpr std::size_t mostTrajectoryValues = 1'000'000;

/// From CSV in UTF-8. Where several joints have a name, it means that of `preferred`, which may be null.
Result<Trajectory> parseTrajectory(std::string_view text, std::span<const Mechanism> mechanisms,
                                   const Mechanism* preferred = nullptr, const Progress& progress = {});

} // namespace orrery
