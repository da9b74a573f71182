#include "editor/files/recent_files.h"

#include <QDir>
#include <QSettings>

namespace orrery::recent {
namespace {

constexpr auto key = "recentFiles";
constexpr int mostFiles = 10;

} // namespace

QStringList files() {
    return QSettings().value(key).toStringList();
}

void add(const QString& path) {
    QStringList paths = files();
    if (paths.startsWith(path))
        return;
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue(key, paths.mid(0, mostFiles));
}

QString folder() {
    const QStringList paths = files();
    return paths.isEmpty() ? QDir::homePath() : QFileInfo(paths.front()).path();
}

} // namespace orrery::recent
