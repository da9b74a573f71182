#include "engine/io/importer/robots/packages.h"
#include "engine/io/files/file_access.h"
#include <QDir>
#include <pugixml.hpp>

namespace orrery::robots {
namespace {

/// Of a package below an entry of `ROS_PACKAGE_PATH`.
constexpr int deepestPackage = 4;

QFileInfo manifestIn(const QString& folder) {
    return QFileInfo(QDir(folder).filePath("package.xml"));
}

/// A download's folder is often named after its branch, so the manifest counts too.
bool isPackage(const QString& folder, const QString& name) {
    constexpr qint64 longestManifest = 1 << 20;
    if (QDir(folder).dirName() == name)
        return true;
    const QFileInfo file = manifestIn(folder);
    pugi::xml_document manifest;
    return file.isFile() && file.size() <= longestManifest &&
           manifest.load_file(QFile::encodeName(file.filePath()).constData()) &&
           QString(manifest.child("package").child_value("name")).trimmed() == name;
}

/// A robot must not get at all of a user's files by calling `/home` its package.
bool couldBePackage(const QString& folder) {
    return manifestIn(folder).isFile() || (folder.count('/') > 1 && !isWithin(realPathOf(QDir::homePath()), folder));
}

QStringList foldersAbove(const QFileInfo& robot) {
    QStringList folders;
    for (const QString& path : {QDir::cleanPath(robot.absoluteFilePath()), realPathOf(robot.filePath())})
        for (QString folder = QFileInfo(path).path(); !QDir(folder).isRoot(); folder = QFileInfo(folder).path())
            folders.push_back(folder);
    folders.removeDuplicates();
    return folders;
}

std::optional<QString> searchBelow(const QString& folder, const QString& name, int levels) {
    const QDir place(folder);
    if (place.exists() && isPackage(folder, name))
        return folder;
    if (levels == 0 || manifestIn(folder).isFile())
        return std::nullopt;
    if (QFileInfo(place.filePath(name)).isDir()) // A repository may hold a package of its own name.
        return place.filePath(manifestIn(place.filePath(name + '/' + name)).isFile() ? name + '/' + name : name);
    for (const QString& inner : place.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name))
        if (auto found = searchBelow(place.filePath(inner), name, levels - 1))
            return found;
    return std::nullopt;
}

QStringList entriesOf(const char* variable) {
    return qEnvironmentVariable(variable).split(':', Qt::SkipEmptyParts);
}

} // namespace

std::optional<Package> findPackage(const QString& name, const QFileInfo& robot) {
    if (name.isEmpty() || name.startsWith('.'))
        return std::nullopt;
    const QStringList above = foldersAbove(robot);
    for (const QString& folder : above)
        if (isPackage(folder, name))
            return Package{folder, couldBePackage(realPathOf(folder))};
    for (const QString& entry : entriesOf("ROS_PACKAGE_PATH"))
        if (const auto folder = searchBelow(QDir(entry).absolutePath(), name, deepestPackage))
            return Package{*folder, true};
    for (const QString& prefix : entriesOf("AMENT_PREFIX_PATH"))
        if (const QFileInfo folder(prefix + "/share/" + name); folder.isDir())
            return Package{folder.absoluteFilePath(), true};
    for (const QString& folder : above)
        if (const QString beside = QDir(folder).filePath(name); QFileInfo(beside).isDir())
            return Package{beside, false};
    return std::nullopt;
}

} // namespace orrery::robots
