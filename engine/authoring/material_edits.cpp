#include "engine/authoring/material_edits.h"

#include "engine/scene/attributes/look.h"
#include "engine/scene/scene_builder.h"

#include <ranges>
#include <set>

namespace orrery {

std::vector<MaterialId> materialsOf(const Scene& scene, std::span<const Path> paths) {
    std::vector<MaterialId> materials;
    std::set<MaterialId> seen{noMaterial};
    for (const Path& path : paths | std::views::reverse)
        if (const MaterialId id = scene.node(path.back()).get(attr::material); seen.insert(id).second)
            materials.push_back(id);
    return materials;
}

Result<Scene> setMaterialValues(const Scene& scene, std::span<const Path> paths, const AttributeInfo& attribute,
                                const std::function<Value(const Value& current)>& change) {
    SceneBuilder draft(scene);
    for (const MaterialId id : materialsOf(scene, paths)) {
        Material& material = draft.edit(id);
        const auto value = attribute.validate(change(material.attributes.value(attribute)));
        ORRERY_TRY(value);
        material.attributes.set(attribute, *value);
    }
    return draft.freeze();
}

} // namespace orrery
