#include "engine/io/importer/gltf/reader.h"

#include "engine/io/files.h"
#include "engine/io/importer/gltf/hierarchy.h"

#include <algorithm>
#include <array>
#include <utility>

namespace orrery {
namespace {

constexpr std::array<std::string_view, 8> supportedExtensions{"EXT_mesh_gpu_instancing",
                                                              "KHR_lights_punctual",
                                                              "KHR_materials_emissive_strength",
                                                              "KHR_materials_pbrSpecularGlossiness",
                                                              "KHR_materials_unlit",
                                                              "KHR_mesh_quantization",
                                                              "KHR_node_visibility",
                                                              "KHR_texture_transform"};

/// It keeps its nodes in an object, where tinygltf finds none, and may give its version as a number or not at all.
bool isFirstVersion(const tinygltf::Model& model, bool isParsed) {
    return model.asset.version.starts_with('1') || (isParsed && model.asset.version.empty() && model.nodes.empty());
}

bool needsDraco(const tinygltf::Model& model) {
    return std::ranges::count(model.extensionsRequired, "KHR_draco_mesh_compression") > 0;
}

/// The extensions that the model cannot do without, and that we lack.
std::string missingExtensions(const tinygltf::Model& model) {
    std::vector<std::string> missing;
    for (const std::string& name : model.extensionsRequired)
        if (std::ranges::count(supportedExtensions, name) == 0)
            missing.push_back(cleanName(name));
    if (std::ranges::count(model.extensionsUsed, "KHR_animation_pointer") > 0 &&
        std::ranges::count(missing, "KHR_animation_pointer") == 0)
        missing.emplace_back("KHR_animation_pointer");
    return fmt::to_string(fmt::join(missing, ", "));
}

} // namespace

bool isGltf(const QFileInfo& file) {
    return QStringList{"gltf", "glb", "vrm"}.contains(file.suffix(), Qt::CaseInsensitive);
}

Status readGltf(ModelDraft& draft, QByteArray bytes, const ModelReader& fallback) {
    ORRERY_TRY(gltf::checkNesting(viewOf(bytes)));
    if (bytes.startsWith("glTF\x01"))
        return fallback(draft) ? Status() : fail("binary glTF 1 is not supported; convert it to glTF 2");
    tinygltf::Model model;
    const Status parsed = gltf::parse(model, std::move(bytes), draft.file());
    if (isFirstVersion(model, parsed.has_value()) || needsDraco(model))
        return fallback(draft);

    const std::string missing = missingExtensions(model);
    if (parsed) {
        if (!missing.empty())
            draft.warn(fmt::format("it may look wrong, since it needs {}, which Orrery does not support", missing));
        gltf::addHierarchy(model, draft);
        return {};
    }
    if (!fallback(draft))
        return missing.empty() ? fail("it cannot be read as glTF: {}", parsed.error().message)
                               : fail("it needs {}, which Orrery does not support", missing);
    draft.warn(fmt::format("it is not valid glTF 2 and may have lost detail: {}", parsed.error().message));
    return {};
}

Status readGltf(ModelDraft& draft, const ModelReader& fallback) {
    draft.report(0, "Reading the file");
    const QString path = draft.file().filePath();
    QFile file(path);
    const bool isBinary = file.open(QIODevice::ReadOnly) && file.read(4) == "glTF";
    auto bytes = isBinary ? readFile(path) : readText(path);
    ORRERY_TRY(bytes);
    return readGltf(draft, *std::move(bytes), fallback);
}

} // namespace orrery
