#include "engine/io/opening/opening.h"

#include "engine/capture/capture_files.h"
#include "engine/io/files/file_access.h"
#include "engine/io/files/files.h"
#include "engine/io/named_files.h"
#include "engine/io/script_files.h"

#include <QFileInfo>

namespace orrery {
namespace {

Result<LoadedScene> importFile(const QString& path, const ImportOptions& options) {
    return isCaptureFile(path) ? importCapture(path, options) : importModel(path, options);
}

} // namespace

Result<LoadedScene> openScene(const QString& path, const ImportOptions& options) {
    const auto parse = [](const QByteArray& text) { return readScene(viewOf(text)); };
    auto loaded = isSceneFile(path) ? readText(path).and_then(parse) : importFile(path, options);
    if (!loaded)
        return fail("cannot open {}: {}", path.toStdString(), loaded.error().message);
    FileAccess unasked;
    FileAccess& access = options.access ? *options.access : unasked;
    access.noteRead(path);
    const QString home = QFileInfo(path).path();
    loaded->scene = followScriptFiles(withAbsoluteFiles(loaded->scene, home), home, access, loaded->warnings);
    if (isSceneFile(path))
        loaded->scene = withCaptures(loaded->scene, home, options, loaded->warnings);
    return loaded;
}

Result<LoadedScene> readSource(const ModelSource& source, FileAccess& access, const Progress& progress) {
    ImportOptions options = source.options();
    options.progress = progress;
    options.access = &access;
    auto loaded = importFile(source.file, options);
    if (!loaded)
        return fail("cannot import {}: {}", source.file.toStdString(), loaded.error().message);
    return loaded;
}

} // namespace orrery
