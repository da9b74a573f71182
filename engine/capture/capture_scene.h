#pragma once

#include "engine/scene/scene.h"

namespace orrery {

/// A model whose top has the footage, and a root for each of its worlds.
Result<Scene> sceneOfCapture(const std::shared_ptr<const Footage>& footage);

/// What the user should know of a capture: where it breaks off, and what its recorder could not describe.
Warnings warningsAbout(const Footage& footage);

} // namespace orrery
