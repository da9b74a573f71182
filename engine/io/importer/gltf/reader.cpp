#include "engine/io/importer/gltf/reader.h"

#include "engine/io/files/files.h"
#include "engine/io/import_formats.h"
#include "engine/io/importer/gltf/hierarchy.h"
#include "engine/io/importer/gltf/parsing.h"
#include "engine/io/importer/gltf/schema.h"
#include "engine/io/importer/gltf/support.h"
#include "engine/scene/attributes/node.h"

#include <utility>

namespace orrery {
namespace {

QByteArray startOf(const QFileInfo& model) {
    QFile file(model.filePath());
    return file.open(QIODevice::ReadOnly) ? file.read(64) : QByteArray();
}

void keepCredits(ModelDraft& draft, const Json& json) {
    const Json asset = json.value("asset", Json());
    Node& top = draft.builder().edit(draft.top());
    if (asset.contains("copyright") && asset["copyright"].is_string())
        top.set(attr::assetCopyright, asset["copyright"].get<std::string>());
    if (asset.contains("extras") && !asset["extras"].empty())
        top.set(attr::assetMetadata, asset["extras"].dump());
}

} // namespace

bool isGltf(const QFileInfo& file) {
    if (const ImportFormat* format = importFormatOf(file.fileName()); format && format->reader == FormatReader::Gltf)
        return true;
    const QByteArray start = startOf(file);
    return start.startsWith("glTF") || start.trimmed().startsWith('{');
}

Status readGltf(ModelDraft& draft, const QByteArray& bytes, const ModelReader& readVersionOne) {
    if (bytes.startsWith("glTF\x01"))
        return readVersionOne(draft) ? Status() : fail("binary glTF 1 is not supported; convert it to glTF 2");
    auto container = gltf::unpack(viewOf(bytes));
    ORRERY_TRY(container);
    Json& json = container->json;
    keepCredits(draft, json);
    if (gltf::isOlder(json))
        return readVersionOne(draft);

    ORRERY_TRY(gltf::checkRequirements(json));
    const auto mistyped = gltf::enforceTypes(json);
    ORRERY_TRY(mistyped);
    if (const auto unsupported = gltf::unsupportedExtensions(json); !unsupported.empty())
        draft.warn(
            fmt::format("extensions that Orrery does not support are left out: {}", fmt::join(unsupported, ", ")));
    for (const std::string& warning : *mistyped)
        draft.warn(warning);
    const auto physics = gltf::PhysicsDescription::takeFrom(json, draft);
    const auto model = gltf::parse(*std::move(container), draft);
    ORRERY_TRY(model);
    gltf::addHierarchy(*model, physics, draft);
    return {};
}

Status readGltf(ModelDraft& draft, const ModelReader& readVersionOne) {
    draft.report(0, "Reading the file");
    const QString path = draft.file().filePath();
    const auto bytes = startOf(draft.file()).startsWith("glTF") ? readFile(path) : readText(path);
    ORRERY_TRY(bytes);
    return readGltf(draft, *bytes, readVersionOne);
}

} // namespace orrery
