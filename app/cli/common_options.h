#pragma once

#include "engine/trajectory/angle_unit.h"

#include <optional>
#include <string>
#include <vector>

namespace orrery::cli {

/// As in ImportOptions.
struct AxisFlags {
    std::optional<double> unit;
    std::optional<int> up;

    bool isGiven() const { return unit || up; }
};

/// What every subcommand takes.
struct CommonOptions {
    std::string file;
    std::vector<std::string> overrides;
    std::vector<std::string> trajectories;
    std::optional<AngleUnit> angles;
    std::vector<std::string> allowed; // Folders.
    AxisFlags axes;
    bool json = false;
    unsigned threads = 0; // Zero for one per core.
};

} // namespace orrery::cli
