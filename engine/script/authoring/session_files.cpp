#include "engine/script/authoring/session_files.h"

#include "engine/io/opening/opening.h"

#include <QDir>

#include <stdexcept>
#include <utility>

namespace orrery::lua {

void SessionFiles::begin(const ScriptSession::Request& request) {
    folder_ = QString::fromStdString(request.folder);
    allowed_ = request.allowed;
    sources_ = request.sources;
    written_ = {};
}

QStringList SessionFiles::end() {
    return std::exchange(inputs_, {}).read();
}

QString SessionFiles::pathOf(std::string_view name) const {
    if (name.find('\0') != std::string_view::npos)
        throw std::invalid_argument("a file's name cannot have a zero byte");
    return QDir(folder_).filePath(QString::fromUtf8(name.data(), std::ssize(name)));
}

Result<LoadedScene> SessionFiles::open(const QString& path) {
    FileAccess access(allowed_);
    auto loaded = openScene(path, {.access = &access});
    ORRERY_TRY(loaded);
    allowSource(isSceneFile(path) ? QFileInfo(path).path() : path);
    hold(access);
    return loaded;
}

Result<LoadedScene> SessionFiles::importAgain(ModelSource source) {
    source.file = pathOf(source.file.toStdString());
    ORRERY_TRY(FileAccess(allowed_ + sources_ + opened_.allowed()).admit(source.file));
    FileAccess access(allowed_);
    auto loaded = readSource(source, access);
    hold(access);
    return loaded;
}

void SessionFiles::noteRead(const QString& path) {
    if (!written_.allows(path))
        inputs_.noteRead(path);
}

void SessionFiles::hold(const FileAccess& access) {
    if (std::ranges::any_of(access.read(), std::bind_front(&FileAccess::allows, &written_)))
        return;
    for (const QString& file : access.read())
        inputs_.noteRead(file);
}

} // namespace orrery::lua
