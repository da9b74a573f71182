#pragma once

#include "engine/core/progress.h"
#include "engine/core/result.h"
#include "engine/world/world_def.h"

namespace orrery {

/// Where a second run of a world first left the first one.
struct Divergence {
    std::int64_t step = 0;
    std::size_t body = noIndex; // The first that differs.
};

struct Verification {
    std::vector<Digest> hashes; // Of the bodies at each step from 0. Each covers the steps before it too.
    std::optional<Divergence> repeated;
    std::optional<Divergence> resumed;
    std::optional<std::int64_t> resumedFrom; // None if the run was too short to have a checkpoint.
    std::optional<std::string> stop;         // Why the first run ended early.
};

/// Runs a world twice from its start and once from a checkpoint half-way, apart from any recording, and compares the
/// runs bit for bit. It fails only when it is cancelled.
Result<Verification> verify(const std::shared_ptr<const WorldDef>& def, double until, const Progress& progress = {});

} // namespace orrery
