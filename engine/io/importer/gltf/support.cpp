#include "engine/io/importer/gltf/support.h"

#include "engine/io/importer/tidy.h"

#include <QVersionNumber>

#include <algorithm>
#include <array>
#include <set>

namespace orrery::gltf {
namespace {

using Names = std::set<std::string>;

constexpr auto supportedExtensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression",
    "EXT_texture_webp",           "GODOT_single_root",
    "KHR_draco_mesh_compression", "KHR_implicit_shapes",
    "KHR_lights_punctual",        "KHR_materials_emissive_strength",
    "KHR_materials_ior",          "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",        "KHR_materials_specular",
    "KHR_materials_transmission", "KHR_materials_unlit",
    "KHR_mesh_quantization",      "KHR_meshopt_compression",
    "KHR_node_visibility",        "KHR_physics_rigid_bodies",
    "KHR_texture_transform",      "OMI_collider",
    "OMI_physics_body",           "OMI_physics_gravity",
    "OMI_physics_joint",          "OMI_physics_shape",
});

std::string textOf(const Json& value) {
    return cleanName(value.is_string() ? value.get<std::string>() : excerpt(value));
}

/// Empty if there is none. glTF 1 may give it as a number.
std::string versionText(const Json& json, const char* key) {
    return json.contains("asset") && json["asset"].contains(key) ? textOf(json["asset"][key]) : "";
}

QVersionNumber versionOf(const std::string& text) {
    return QVersionNumber::fromString(QString::fromStdString(text));
}

Names namesIn(const Json& json, const char* list) {
    Names names;
    for (const Json& name : json.value(list, Json::array()))
        names.insert(textOf(name));
    return names;
}

void findExtensions(const Json& value, Names& names) {
    if (!value.is_structured())
        return;
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (value.is_object() && item.key() == "extras")
            continue;
        if (value.is_object() && item.key() == "extensions" && item->is_object())
            for (const auto& extension : item->items())
                names.insert(cleanName(extension.key()));
        findExtensions(*item, names);
    }
}

std::vector<std::string> unsupportedAmong(Names names) {
    std::erase_if(names, [](std::string_view name) { return std::ranges::count(supportedExtensions, name) > 0; });
    return {names.begin(), names.end()};
}

} // namespace

bool isOlder(const Json& json) {
    const QVersionNumber version = versionOf(versionText(json, "version"));
    const auto hasList = [&](const char* key) { return json.contains(key) && json[key].is_array(); };
    return version.isNull() ? !hasList("accessors") && !hasList("scenes") : version.majorVersion() < 2;
}

Status checkRequirements(const Json& json) {
    if (const std::string version = versionText(json, "version"); versionOf(version).majorVersion() > 2)
        return fail("it is glTF of version {}, and Orrery reads version 2", version);
    if (const std::string least = versionText(json, "minVersion"); versionOf(least).normalized() > QVersionNumber(2))
        return fail("its minVersion asks for a reader of glTF version {}, and Orrery reads version 2.0", least);
    if (const auto missing = unsupportedAmong(namesIn(json, "extensionsRequired")); !missing.empty())
        return fail("it needs {}, which Orrery does not support", fmt::join(missing, ", "));
    return {};
}

std::vector<std::string> unsupportedExtensions(const Json& json) {
    Names names = namesIn(json, "extensionsUsed");
    findExtensions(json, names);
    return unsupportedAmong(std::move(names));
}

} // namespace orrery::gltf
