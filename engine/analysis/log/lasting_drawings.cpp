#include "engine/analysis/log/lasting_drawings.h"

namespace orrery {

ScanProgress DrawingScan::advance(TimeLimit limit) {
    const ScanProgress progress = walk_.advance(limit, [this](std::size_t world, const ScriptStep& step) {
        for (const DebugDrawing& drawing : step.drawings) {
            if (drawing.seconds <= longerThan_ || bytes_ >= mostBytes)
                continue;
            bytes_ += sizeof(LastingDrawing) + drawing.label.size() + std::span(drawing.points).size_bytes();
            found_.push_back({world, walk_.playback().worlds[world].def->timeOf(step.step), drawing});
        }
    });
    return bytes_ >= mostBytes ? ScanProgress::Finished : progress;
}

} // namespace orrery
