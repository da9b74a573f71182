#pragma once

#include "engine/io/files/files.h"
#include "tests/support/checks.h"

#include <QDir>
#include <QSaveFile>
#include <QTemporaryDir>

namespace orrery::test {

/// A folder that goes away with the test.
class ScratchFolder {
public:
    QString path(const QString& name) const { return folder_.filePath(name); }
    QStringList names() const { return QDir(folder_.path()).entryList(QDir::Files | QDir::Hidden); }

    /// As another program would, and into any folders that the name has. Returns the file's path.
    QString write(const QString& name, std::string_view bytes) const {
        QDir().mkpath(QFileInfo(path(name)).path());
        QSaveFile file(path(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), std::ssize(bytes)) < 0 || !file.commit())
            throw std::runtime_error("cannot write " + name.toStdString());
        return path(name);
    }
    std::string read(const QString& name) const { return must(readFile(path(name))).toStdString(); }

private:
    QTemporaryDir folder_;
};

} // namespace orrery::test
