#pragma once

#include "engine/core/result.h"

#include <cstddef>

namespace orrery {

inline constexpr std::size_t mostFileBytes = std::size_t{2} << 30;
/// Of brackets in JSON, which recursive code walks.
inline constexpr std::size_t deepestNesting = 200;
/// Leaves room for the brackets of the file around it.
inline constexpr std::size_t deepestMetadata = 100;
inline constexpr std::size_t mostMaterials = 1'000'000;
/// In all of a file's tracks and channels, which can share their data and so be far larger than the file.
inline constexpr std::size_t mostKeys = 50'000'000;

inline tl::unexpected<Error> fileTooLarge() {
    return fail("it is larger than {} GiB", mostFileBytes >> 30);
}

inline tl::unexpected<Error> outOfMemory() {
    return fail("there is not enough memory");
}

} // namespace orrery
