#pragma once

#include "engine/core/result.h"

#include <optional>
#include <string>
#include <vector>

namespace orrery::cli {

struct RecordOptions {
    std::vector<std::string> command;
    std::string output;
    bool omitsContacts = false;
    std::optional<double> lastSeconds;
};

/// Runs the program with the recorder preloaded, and gives its exit status. The process must have one thread.
Result<int> recordProgram(const RecordOptions& options);

} // namespace orrery::cli
