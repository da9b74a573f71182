#pragma once

#include "engine/io/importer/gltf/physics/description.h"
#include "engine/io/importer/gltf/physics/fields.h"

namespace orrery::gltf {

enum class Dialect : std::uint8_t { Khronos, Omi };

/// An entry of a file's list of shapes. Nothing, and a warning, if it is unknown or has no size.
std::optional<Geometry> shapeFrom(const Fields& entry, Dialect dialect, std::size_t meshCount);

} // namespace orrery::gltf
