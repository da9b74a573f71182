#include "engine/io/scene_files.h"

#include "engine/io/files.h"
#include "engine/io/model_import.h"
#include "engine/io/script_files.h"

#include <QFileInfo>

namespace orrery {

bool isSceneFile(const QString& path) {
    return QFileInfo(path).suffix().compare(sceneSuffix, Qt::CaseInsensitive) == 0;
}

Result<LoadedScene> openScene(const QString& path, const std::stop_token& cancel) {
    const auto parse = [](const QByteArray& text) { return readScene(viewOf(text)); };
    auto loaded = isSceneFile(path) ? readText(path).and_then(parse) : importModel(path, {.cancel = cancel});
    if (!loaded)
        return fail("cannot open {}: {}", path.toStdString(), loaded.error().message);
    loaded->scene = followScriptFiles(loaded->scene, QFileInfo(path).path(), loaded->warnings);
    return loaded;
}

Status saveScene(const Scene& scene, const QString& path) {
    if (!isSceneFile(path))
        return fail("cannot write {}: the name must end in .{}", path.toStdString(), sceneSuffix);
    return writeFileAtomically(path, writeScene(scene));
}

} // namespace orrery
