#include "app/window/window_parts.h"

namespace orrery {

void addPhysicsAuthoring(WindowParts& /*parts*/) {}

} // namespace orrery
