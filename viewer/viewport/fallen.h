#pragma once

#include "viewer/render/picture.h"

namespace orrery {

/// Of all that a picture shows, less the bodies that are falling freely below everything else.
Bounds boundsWithoutTheFallen(const Picture& picture);

} // namespace orrery
