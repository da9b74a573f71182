#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

/// Scenes for the built-in backend alone. They need no compiled library, so they can be built for any processor.
namespace orrery::test {

struct SolverHash {
    std::string_view scene;
    std::uint64_t found = 0; // Of every body at every step.
    std::uint64_t pinned = 0;
};

std::vector<SolverHash> solverHashes();

} // namespace orrery::test
