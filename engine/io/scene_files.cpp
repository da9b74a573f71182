#include "engine/io/scene_files.h"

#include "engine/io/files.h"
#include "engine/io/scene_writer.h"
#include "engine/io/script_files.h"
#include "engine/io/source_files.h"

#include <QFileInfo>

namespace orrery {

bool isSceneFile(const QString& path) {
    return QFileInfo(path).suffix().compare(sceneSuffix, Qt::CaseInsensitive) == 0;
}

Result<LoadedScene> openScene(const QString& path, const ImportOptions& options) {
    const auto parse = [](const QByteArray& text) { return readScene(viewOf(text)); };
    auto loaded = isSceneFile(path) ? readText(path).and_then(parse) : importModel(path, options);
    if (!loaded)
        return fail("cannot open {}: {}", path.toStdString(), loaded.error().message);
    const QString folder = QFileInfo(path).path();
    loaded->scene = followScriptFiles(withAbsoluteSources(loaded->scene, folder), folder, loaded->warnings);
    return loaded;
}

Result<LoadedScene> openScene(const QString& path, const std::stop_token& cancel) {
    return openScene(path, ImportOptions{.progress = {.cancel = cancel}});
}

Status saveScene(const Scene& scene, const QString& path) {
    if (!isSceneFile(path))
        return fail("cannot write {}: the name must end in .{}", path.toStdString(), sceneSuffix);
    return writeSceneFile(withRelativeSources(scene, QFileInfo(path).path()), path);
}

} // namespace orrery
