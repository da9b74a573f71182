#pragma once

#include "engine/playback/queries/pinned_probes.h"

/// A query written out for another program to repeat. Numbers keep every bit.
namespace orrery {

struct QueryCall {
    Query query;
    double time = 0;
    std::string world; // Its name; empty for all.
};

/// `orrery query ...` for a POSIX shell. It leaves out what the kind ignores, and defaults.
std::string commandLineOf(const QueryCall& call, std::string_view file);

/// `SphereCast`, as it follows `Physics.`.
std::string luaNameOf(QueryKind kind);
/// An authoring script that prints the hits. Lua asks one world at a time, so for all it merges their answers.
std::string luaOf(const Playback& playback, const ProbeQuery& asked, double time);

} // namespace orrery
