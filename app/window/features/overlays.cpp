#include "app/window/window_parts.h"

namespace orrery {

void addOverlays(WindowParts& /*parts*/) {}

} // namespace orrery
