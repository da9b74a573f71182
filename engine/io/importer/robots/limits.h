#pragma once

#include <cstddef>

namespace orrery::robots {

// The first three count a robot's files together.
inline constexpr std::size_t mostXmlBytes = std::size_t{64} << 20;
inline constexpr std::size_t mostElements = 500'000;
inline constexpr std::size_t mostXmlFiles = 1000;
/// Recursive code walks the elements.
inline constexpr std::size_t deepestElement = 1000;
inline constexpr std::size_t mostLinks = 5000;
inline constexpr std::size_t mostShapes = 100'000;
/// Each lists the others that it ignores.
inline constexpr std::size_t mostContactFilters = 256;

} // namespace orrery::robots
