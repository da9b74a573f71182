#pragma once

#include "engine/inspection/inspection.h"
#include "engine/io/json/json.h"

namespace orrery {

/// It has every field, and null in those that do not apply.
OrderedJson toJson(const Inspection& report);

} // namespace orrery
