#include "engine/io/script_files.h"

#include "engine/io/files.h"
#include "engine/scene/graph.h"
#include "engine/scene/scene_builder.h"

#include <QDir>

namespace orrery {

QString scriptFileOf(const Node& node, const QString& folder) {
    const std::string& name = node.get(attr::scriptFile);
    return name.empty() ? QString() : QDir(folder).filePath(QString::fromStdString(name));
}

Result<std::string> readScriptFile(const QString& path) {
    constexpr qint64 mostBytes = 4 << 20;
    const QFileInfo file(QFileInfo(path).canonicalFilePath());
    if (!file.isFile())
        return fail("there is no file {}", path.toStdString());
    if (file.suffix().compare("lua", Qt::CaseInsensitive) != 0)
        return fail("{} is not a .lua file", path.toStdString());
    if (file.size() > mostBytes)
        return fail("{} is larger than {} MiB", path.toStdString(), mostBytes >> 20);
    const auto text = readText(path);
    if (!text)
        return fail("cannot read {}: {}", path.toStdString(), text.error().message);
    return QString::fromUtf8(*text).toStdString();
}

Scene followScriptFiles(const Scene& scene, const QString& folder, Warnings& warnings) {
    std::optional<SceneBuilder> draft;
    scene.nodes().forEach([&](const Node& node) {
        if (!node.attributes.isSet(attr::scriptFile))
            return;
        const auto source = readScriptFile(scriptFileOf(node, folder));
        if (!source)
            warnings.push_back(fmt::format("{} keeps its saved script: {}", describe(node), source.error().message));
        else if (*source != node.get(attr::scriptSource))
            (draft ? *draft : draft.emplace(scene)).edit(node.id).set(attr::scriptSource, *source);
    });
    return draft ? draft->freeze().value_or(scene) : scene;
}

} // namespace orrery
