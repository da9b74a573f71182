#pragma once

#include "engine/scene/attributes/optics.h"
#include "engine/scene/node.h"

/// Cameras and lights.
namespace orrery {

/// The depth beyond which a camera sees nothing, which may be infinite.
inline double farLimitOf(const Node& camera) {
    return camera.get(attr::cameraFar) > camera.get(attr::cameraNear) ? camera.get(attr::cameraFar) : infinity;
}

/// The width over the height of a camera's frame, where one is needed even if it has none of its own.
inline double aspectOf(const Node& camera) {
    return camera.attributes.isSet(attr::cameraAspect) ? camera.get(attr::cameraAspect) : 16.0 / 9;
}

} // namespace orrery
