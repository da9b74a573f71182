#include "app/window/window_parts.h"

namespace orrery {

void addFlatWorlds(WindowParts& /*parts*/) {}

} // namespace orrery
