#pragma once

#include "engine/authoring/edited.h"

namespace orrery {

/// Gives the bones of each skinned figure at, below or around the path fitted bodies and limited joints. They follow
/// their keys up to `time`, and are dynamic from then on. Without a mass in kilograms, a figure is as dense as water.
Result<Scene> makeRagdoll(const Scene& scene, const Path& model, double time, std::optional<double> mass = {});

/// Changes that time. Bodies and joints keep their settings, though limits widen to hold the new pose. A ragdoll whose
/// clip has been switched is made anew.
Result<Scene> goLimpAt(const Scene& scene, const Path& model, double time);

/// The figures follow their clips again.
Result<Scene> removeRagdoll(const Scene& scene, const Path& model);

} // namespace orrery
