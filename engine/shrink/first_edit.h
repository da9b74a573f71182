#pragma once

#include "engine/core/progress.h"
#include "engine/shrink/symptom.h"

namespace orrery::shrinking {

struct Onset {
    std::size_t version = 0; // The first of those that fail. Zero if no edit is to blame.
    Symptom symptom;         // Of the last version.
    std::string before;      // How the version before fails, if it does so in another way.
};

/// Finds the edit since which a scene has failed as it does now. The versions are oldest first. It tries the latest
/// ones in turn, and the earlier ones by halving.
Result<Onset> findOnset(std::span<const Scene> versions, const Check& check, const SimulationOptions& options,
                        const Progress& progress = {});

} // namespace orrery::shrinking
