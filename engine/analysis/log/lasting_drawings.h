#pragma once

#include "engine/analysis/log/script_walk.h"

namespace orrery {

struct LastingDrawing {
    std::size_t world = 0;
    double time = 0;
    DebugDrawing drawing;
};

/// Collects the drawings that stay for longer than some seconds, until they take up the most bytes.
class DrawingScan {
public:
    static constexpr std::size_t mostBytes = std::size_t{64} << 20;

    DrawingScan(std::shared_ptr<const Playback> playback, double until, double longerThan)
        : walk_(std::move(playback), until), longerThan_(longerThan) {}

    ScanProgress advance(TimeLimit limit = {});
    /// What it has found since the last call.
    std::vector<LastingDrawing> take() { return std::exchange(found_, {}); }

private:
    ScriptWalk walk_;
    double longerThan_;
    std::size_t bytes_ = 0;
    std::vector<LastingDrawing> found_;
};

} // namespace orrery
