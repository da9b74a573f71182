#include "engine/io/scene_files.h"

#include "engine/io/files/files.h"
#include "engine/io/named_files.h"
#include "engine/io/scene_writer.h"

#include <QFileInfo>

namespace orrery {

bool isSceneFile(const QString& path) {
    return QFileInfo(path).suffix().compare(sceneSuffix, Qt::CaseInsensitive) == 0;
}

Status saveScene(const Scene& scene, const QString& path, const std::optional<FileStamp>& replaces) {
    if (!isSceneFile(path))
        return fail("cannot write {}: the name must end in .{}", path.toStdString(), sceneSuffix);
    return writeSceneFile(withRelativeFiles(scene, QFileInfo(path).path()), path,
                          {.isScene = true, .replaces = replaces});
}

} // namespace orrery
