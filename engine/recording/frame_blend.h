#pragma once

#include "engine/recording/stored_frame.h"

namespace orrery {

/// A fraction of the way from one step to the next. A body that only one of the two has is as in the first.
Frame blendFrames(const StoredFrame& from, const StoredFrame& to, double fraction, std::size_t slotCount);

} // namespace orrery
