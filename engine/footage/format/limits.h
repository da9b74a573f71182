#pragma once

#include <cstddef>

/// As docs/capture-format.md states them.
namespace orrery::captured {

inline constexpr std::size_t longestMessage = std::size_t{256} << 20;
inline constexpr std::size_t mostWorlds = 1000;
inline constexpr std::size_t mostNodes = 200'000;
inline constexpr std::size_t deepestCompound = 16;
inline constexpr std::size_t mostVertices = 20'000'000;
inline constexpr std::size_t mostSteps = 10'000'000;
inline constexpr std::size_t mostChanges = 1'000'000;

} // namespace orrery::captured
