#pragma once

#include "engine/scene/scene.h"

namespace orrery {

/// A model whose top has the footage, and a root for each of its worlds. `earlier`, if it is such a scene of the same
/// capture, makes it quicker.
Result<Scene> sceneOfCapture(const std::shared_ptr<const Footage>& footage, const Scene* earlier = nullptr);

/// What the user should know of a capture: where it breaks off, and what its recorder could not describe.
Warnings warningsAbout(const Footage& footage);

} // namespace orrery
