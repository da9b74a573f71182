#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace orrery {

enum class NodeId : std::int64_t {};
enum class MaterialId : std::int64_t {};

/// The largest integer that every JSON reader holds exactly.
inline constexpr std::int64_t largestId = (std::int64_t{1} << 53) - 1;

template <class Id>
constexpr std::int64_t numberOf(Id id) {
    return static_cast<std::int64_t>(id);
}

/// One occurrence of a node: the IDs from a root down to it. The empty path is the whole scene.
using Path = std::vector<NodeId>;

inline constexpr std::size_t noIndex = std::numeric_limits<std::size_t>::max();

} // namespace orrery
