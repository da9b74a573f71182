#include "app/window/window_parts.h"

namespace orrery {

void addTerrain(WindowParts& /*parts*/) {}

} // namespace orrery
