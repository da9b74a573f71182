#pragma once

#include "engine/scene/scene.h"

#include <functional>

/// Edits of all the materials that a selection uses.
namespace orrery {

/// Each once, that of the last path first.
std::vector<MaterialId> materialsOf(const Scene& scene, std::span<const Path> paths);

Result<Scene> setMaterialValues(const Scene& scene, std::span<const Path> paths, const AttributeInfo& attribute,
                                const std::function<Value(const Value& current)>& change);

} // namespace orrery
