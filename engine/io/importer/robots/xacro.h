#pragma once

#include "engine/io/importer/robots/xml.h"

namespace orrery::robots {

/// Gives each leftover `$(optenv NAME DEFAULT)` its default. Refuses a file that xacro has yet to expand, and says how.
void settleXacro(Element& root);

} // namespace orrery::robots
