#pragma once

#include <cstddef>

namespace orrery {

/// Says that blocks of this size will come and go often, so that their memory is reused.
void expectBlocksOf(std::size_t bytes);

} // namespace orrery
