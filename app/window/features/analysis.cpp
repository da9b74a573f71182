#include "app/window/window_parts.h"

namespace orrery {

void addAnalysis(WindowParts& /*parts*/) {}

} // namespace orrery
