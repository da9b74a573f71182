#include "engine/io/scene_files.h"

#include "engine/io/files/files.h"
#include "engine/io/named_files.h"
#include "engine/io/scene_writer.h"
#include "engine/io/script_files.h"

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
    FileAccess unasked;
    FileAccess& access = options.access ? *options.access : unasked;
    access.noteRead(path);
    const QString home = QFileInfo(path).path();
    loaded->scene = followScriptFiles(withAbsoluteFiles(loaded->scene, home), home, access, loaded->warnings);
    return loaded;
}

Status saveScene(const Scene& scene, const QString& path, const std::optional<FileStamp>& replaces) {
    if (!isSceneFile(path))
        return fail("cannot write {}: the name must end in .{}", path.toStdString(), sceneSuffix);
    return writeSceneFile(withRelativeFiles(scene, QFileInfo(path).path()), path,
                          {.isScene = true, .replaces = replaces});
}

} // namespace orrery
