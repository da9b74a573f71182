#pragma once

#include "engine/io/json/json.h"

/// Which versions and extensions of glTF can be read. `json` is the whole of a file.
namespace orrery::gltf {

/// Whether it has a version before 2, or states none and lacks the lists of glTF 2.
bool isOlder(const Json& json);
/// Fails for a later major version, a later `minVersion` and a required extension that we lack.
Status checkRequirements(const Json& json);
/// Those that the file declares or holds.
std::vector<std::string> unsupportedExtensions(const Json& json);

} // namespace orrery::gltf
