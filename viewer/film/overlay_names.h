#pragma once

#include "engine/core/result.h"
#include "viewer/viewport/overlay_kind.h"

#include <string_view>

namespace orrery {

/// Acts on one name from `overlayNames`, on `all`, or on an overlay's name with `no-` before it.
Status chooseOverlay(std::string_view name, OverlayKinds& shown, ColorBy& colorBy);
/// "grid, colliders, ...".
std::string overlayNames();

} // namespace orrery
