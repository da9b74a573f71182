#pragma once

#include "engine/physics/query.h"

/// A query written out for another program to repeat. Numbers keep every bit.
namespace orrery {

struct QueryCall {
    Query query;
    double time = 0;
    std::string world; // Its name; empty for all.
};

/// `orrery query ...` for a POSIX shell. It leaves out what the kind ignores, and defaults.
std::string commandLineOf(const QueryCall& call, std::string_view file);

} // namespace orrery
