#pragma once

#include "engine/io/json/json.h"

namespace orrery::gltf {

struct Container {
    Json json;               // An object.
    std::string_view binary; // The second chunk of a GLB file, within the bytes that it was unpacked from.
};

/// Takes JSON in UTF-8, or GLB of version 2.
Result<Container> unpack(std::string_view bytes);

} // namespace orrery::gltf
