#pragma once

#include "app/cli/render_options.h"
#include "engine/physics/query.h"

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
    std::vector<std::string> allowed; // Folders.
    AxisFlags axes;
    bool json = false;
    unsigned threads = 0; // Zero for one per core.
};

struct TreeOptions {
    bool components = false;
};

struct InspectOptions {
    std::string path = "/";
    std::vector<double> times; // None for the authored state.
};

struct SimulateOptions {
    std::optional<double> until;
    bool events = false;
    std::optional<std::string> csv;
};

struct CheckOptions {
    std::optional<double> until;
};

struct VerifyOptions {
    std::optional<double> until;
    bool steps = false;
};

struct QueryOptions {
    Query query;
    double time = 0;
    std::optional<std::string> world;
};

struct RunOptions {
    std::string script;
    std::optional<std::string> output;
    std::vector<std::string> arguments;
    AxisFlags outputAxes;
};

struct SnapshotOptions {
    double time = 0;
    bool isStatic = false;
    std::optional<std::string> output;
};

struct ConvertOptions {
    std::string output;
    std::optional<double> time;
    AxisFlags outputAxes;
};

} // namespace orrery::cli
