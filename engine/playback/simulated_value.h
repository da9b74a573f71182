#pragma once

#include "engine/playback/moment.h"

namespace orrery {

/// Nothing unless physics has taken the attribute over. A position or rotation is in the parent's frame.
std::optional<Value> simulatedValue(const Moment& moment, std::size_t occurrence, const AttributeInfo& attribute);

} // namespace orrery
