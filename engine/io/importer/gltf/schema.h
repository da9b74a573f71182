#pragma once

#include "engine/io/json/json.h"

namespace orrery::gltf {

/// Gives a file's values the types that tinygltf expects, since it passes over any other without a word: 3.0 becomes 3,
/// and a null goes. A member of a wrong type is removed with a warning, or is an error if the file's structure or the
/// meaning of its bytes hangs on it.
Result<Warnings> enforceTypes(Json& json);

} // namespace orrery::gltf
