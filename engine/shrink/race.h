#pragma once

#include "engine/core/ids.h"

#include <functional>
#include <stop_token>

namespace orrery::shrinking {

/// The lowest index below `count` at which `holds` is true, or `noIndex`. It tries several at once, and tells those
/// that can no longer win to stop, so the answer does not depend on the number of threads unless it is cancelled.
std::size_t firstWhere(std::size_t count, unsigned threads, const std::stop_token& cancel,
                       const std::function<bool(std::size_t index, const std::stop_token& stop)>& holds);

} // namespace orrery::shrinking
