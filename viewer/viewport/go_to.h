#pragma once

#include "viewer/viewport/viewport.h"

namespace orrery {

/// Where and when something happened. Its indices are those of the workspace's playback.
struct Spot {
    std::optional<double> time;           // None leaves the playhead alone.
    std::vector<std::size_t> occurrences; // Any `noIndex` is passed over.
    std::size_t world = noIndex;
    std::vector<Vec3> points; // In the frame of that world's root, or without one in scene space.
};

/// Pauses there, and frames it unless it is in plain view already. A static body counts only if there is nothing else,
/// since it may be the floor. The selection stays as it is.
void goTo(Viewport& viewport, const Spot& spot);

} // namespace orrery
