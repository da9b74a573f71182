#pragma once

#include "engine/recording/recording.h"

namespace orrery {

/// What fills a recording. The simulator is one source; those who read the recording never learn which it was.
class FrameSource {
public:
    virtual ~FrameSource() = default;

    /// Appends at least one step, begins the recording or stops it, or works towards one of these. It is always given
    /// the same recording, by one thread at a time.
    virtual void advance(Recording& recording) = 0;
};

} // namespace orrery
