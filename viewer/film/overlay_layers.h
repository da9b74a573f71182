#pragma once

#include "viewer/viewport/layer.h"
#include "viewer/viewport/overlay_choice.h"

namespace orrery {

/// The viewport's layers for these overlays, lowest first, for the calling thread. None of them has a worker, so what
/// each draws depends on the picture alone. The choice must outlive them.
std::vector<std::unique_ptr<ViewportLayer>> overlayLayers(const OverlayChoice& choice);

} // namespace orrery
