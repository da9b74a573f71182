#include "engine/io/script_files.h"

#include "engine/io/files/files.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/scene/scene_builder.h"

#include <QFileInfo>

namespace orrery {
namespace {

Status checkScriptFile(const QString& path) {
    constexpr qint64 mostBytes = 4 << 20;
    const QFileInfo file(QFileInfo(path).canonicalFilePath());
    if (!file.isFile())
        return fail("there is no file {}", path.toStdString());
    if (file.suffix().compare("lua", Qt::CaseInsensitive) != 0)
        return fail("{} is not a .lua file", path.toStdString());
    if (file.size() > mostBytes)
        return fail("{} is larger than {} MiB", path.toStdString(), mostBytes >> 20);
    return {};
}

} // namespace

Result<std::string> readScriptFile(const QString& path) {
    ORRERY_TRY(checkScriptFile(path));
    const auto text = readText(path);
    if (!text)
        return fail("cannot read {}: {}", path.toStdString(), text.error().message);
    return text->toStdString();
}

Result<std::string> readScriptFile(const QString& path, FileAccess& access, const QString& home) {
    ORRERY_TRY(checkScriptFile(path));
    ORRERY_TRY(access.admit(path, home));
    return readScriptFile(path);
}

Scene followScriptFiles(const Scene& scene, const QString& home, FileAccess& access, Warnings& warnings) {
    std::optional<SceneBuilder> draft;
    scene.nodes().forEach([&](const Node& node) {
        if (!node.attributes.isSet(attr::scriptFile))
            return;
        const auto source = readScriptFile(QString::fromStdString(node.get(attr::scriptFile)), access, home);
        if (!source)
            warnings.push_back(fmt::format("{} keeps its saved script: {}", describe(node), source.error().message));
        else if (*source != node.get(attr::scriptSource))
            (draft ? *draft : draft.emplace(scene)).edit(node.id).set(attr::scriptSource, *source);
    });
    return draft ? draft->freeze().value_or(scene) : scene;
}

} // namespace orrery
