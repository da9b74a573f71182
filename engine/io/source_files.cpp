#include "engine/io/source_files.h"

#include "engine/scene/scene_builder.h"
#include "engine/scene/sources.h"

#include <QDir>

namespace orrery {
namespace {

template <class Change>
Scene withSources(const Scene& scene, const Change& change) {
    const std::vector<NodeId> tops = importedModels(scene);
    if (tops.empty())
        return scene;
    SceneBuilder draft(scene);
    for (const NodeId top : tops)
        draft.edit(top).set(attr::sourceFile, change(ModelSource::of(scene.node(top)).file).toStdString());
    return draft.freeze().value_or(scene);
}

} // namespace

Scene withRelativeSources(const Scene& scene, const QString& folder) {
    const QDir home(QDir(folder).absolutePath());
    return withSources(scene, [&](const QString& file) {
        const bool isNear = QDir::isAbsolutePath(file) && file.section('/', 1, 1) == home.path().section('/', 1, 1);
        return isNear ? home.relativeFilePath(file) : file;
    });
}

Scene withAbsoluteSources(const Scene& scene, const QString& folder) {
    return withSources(scene,
                       [&](const QString& file) { return QDir::cleanPath(QDir(folder).absoluteFilePath(file)); });
}

ModelSource ModelSource::of(const Node& top) {
    return {QString::fromStdString(top.get(attr::sourceFile)), top.get(attr::sourceUnit), top.get(attr::sourceUp)};
}

Result<LoadedScene> ModelSource::read(const Progress& progress) const {
    ImportOptions options{progress};
    if (unit > 0)
        options.unit = unit;
    if (up != UpAxis::Auto)
        options.up = static_cast<int>(up) - static_cast<int>(UpAxis::X);
    auto loaded = importModel(file, options);
    if (!loaded)
        return fail("cannot import {}: {}", file.toStdString(), loaded.error().message);
    return loaded;
}

bool ModelSource::lacksUnits() const {
    return QStringList{"obj", "stl", "ply", "bvh", "off"}.contains(QFileInfo(file).suffix(), Qt::CaseInsensitive);
}

} // namespace orrery
