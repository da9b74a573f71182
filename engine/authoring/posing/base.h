#pragma once

#include "engine/authoring/posing/mechanism.h"

namespace orrery {

/// Whether physics moves the whole mechanism.
bool isBaseFree(const Mechanism& mechanism);
/// Why it can be neither freed nor fixed, if it cannot.
Status checkHasBase(const Mechanism& mechanism);
/// Fixing makes the base static. Freeing makes it dynamic, and removes the welds that hold it to the world or to
/// scenery. A base with neither a shape nor a mass gets next to none.
Result<Scene> setBaseFree(const Mechanism& mechanism, bool isFree);

} // namespace orrery
