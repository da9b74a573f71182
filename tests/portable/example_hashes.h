#pragma once

#include "engine/core/result.h"

#include <string>

namespace orrery::test {

/// Runs the examples on the built-in backend, from the repository's root. A line has the hash of every step of a world,
/// the example and the world. It fails if a world stops or does not repeat.
Result<std::string> exampleHashes();

} // namespace orrery::test
