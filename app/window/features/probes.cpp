#include "app/window/window_parts.h"

namespace orrery {

void addProbes(WindowParts& /*parts*/) {}

} // namespace orrery
