#pragma once

#include "engine/io/files.h"
#include "tests/support/checks.h"

#include <QDir>
#include <QTemporaryDir>

namespace orrery::test {

/// A folder that goes away with the test.
class ScratchFolder {
public:
    QString path(const QString& name) const { return folder_.filePath(name); }
    QStringList names() const { return QDir(folder_.path()).entryList(QDir::Files | QDir::Hidden); }

    /// Returns the file's path.
    QString write(const QString& name, std::string_view bytes) const {
        must(writeFileAtomically(path(name), bytes));
        return path(name);
    }
    std::string read(const QString& name) const { return must(readFile(path(name))).toStdString(); }

private:
    QTemporaryDir folder_;
};

} // namespace orrery::test
