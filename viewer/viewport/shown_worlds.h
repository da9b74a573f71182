#pragma once

#include "engine/analysis/measurements.h"
#include "viewer/render/picture.h"

namespace orrery {

/// A world that a picture shows and that has bodies. It points into the picture's moment.
struct ShownWorld {
    std::size_t index = 0;
    const PlayedWorld* played = nullptr;
    const WorldMoment* now = nullptr;
    Pose root;             // In scene space.
    double time = 0;       // Before the playhead while the recording is.
    std::int64_t step = 0; // The last one up to that time.
    std::shared_ptr<const WorldSample> sample;

    /// With the changes of its scripts.
    const WorldDef& def() const { return sample->def(); }
};

std::vector<ShownWorld> shownWorlds(const Picture& picture);

} // namespace orrery
