#pragma once

#include "viewer/render/picture.h"

class QPainter;

namespace orrery {

/// With the painter's pen: what a camera sees, or where a light shines. `inFull` adds how far a light reaches.
void paintAim(QPainter& painter, const Picture& picture, std::size_t occurrence, bool inFull);

} // namespace orrery
