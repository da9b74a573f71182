#pragma once

#include "engine/scene/scene.h"

namespace orrery {

/// A model whose top has the footage, and a root for each of its worlds.
Result<Scene> sceneOfCapture(const std::shared_ptr<const Footage>& footage);

/// One top with a root for each world, which Orrery simulates from the last step up to that time. Bodies keep their
/// `capture.id`. Those whose state is not finite are left out, and so are joints that can only be shown.
Result<Scene> sceneOfInstant(const Footage& footage, double time);

/// What the user should know of a capture: where it breaks off, and what its recorder could not describe.
Warnings warningsAbout(const Footage& footage);

} // namespace orrery
