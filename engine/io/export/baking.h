#pragma once

#include "engine/core/progress.h"
#include "engine/io/export/omissions.h"
#include "engine/io/export/switches.h"
#include "engine/playback/playback.h"
#include "engine/scene/attributes/transform.h"

#include <array>
#include <map>

namespace orrery::exporting {

/// In the order of `Baked::Motion`.
inline const std::array<const AttributeInfo*, 3> transformAttributes{&attr::position, &attr::rotation, &attr::scale};

/// What physics and scripts do, as keys. Each map is by occurrence.
struct Baked {
    /// Position, rotation and scale. A curve that never changes has one key.
    using Motion = std::array<Curve, 3>;

    /// Of every occurrence. A body moves freely, so it hangs from the nearest ancestor that is at rest in its world and
    /// is scaled alike on all axes: below any other, its keys would wobble or shear it.
    std::vector<std::size_t> parents;
    std::map<std::size_t, Motion> motions; // In the frames of those parents.
    std::map<std::size_t, Switches> showing;
    std::map<std::size_t, Switches> solid; // Of the bodies that a script makes triggers, or solid.
    std::map<std::size_t, Curve> weights;
    /// Every attribute that a script sets.
    std::set<std::pair<std::size_t, const AttributeInfo*>> scripted;
};

/// Samples each step of physics, and keeps the samples that a straight line would miss. It must be recorded that far.
Result<Baked> bake(const std::shared_ptr<const Playback>& playback, double until, Omissions& omissions,
                   const Progress& progress);

} // namespace orrery::exporting
