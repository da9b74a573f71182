#pragma once

#include "engine/core/progress.h"
#include "engine/shrink/symptom.h"

namespace orrery::shrinking {

struct Shrunk {
    Scene scene;
    std::string message; // With which it fails.
    std::vector<Path> subjects;
    double time = 0;
    bool isFinished = true;
};

/// Fails for a scene with a captured world, which cannot be run again. `deed` is such as "shrunk".
Status checkRunnable(const Scene& scene, std::string_view deed);

/// Takes nodes, scripts, keys and time out of a scene for as long as it fails in the same way. The result does not
/// depend on the number of threads. Once the scene is known to fail, cancelling gives the smallest so far.
Result<Shrunk> shrink(const Scene& scene, const Check& check, const SimulationOptions& options,
                      const Progress& progress = {});

} // namespace orrery::shrinking
