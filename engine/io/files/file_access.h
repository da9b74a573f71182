#pragma once

#include "engine/core/result.h"
#include "engine/io/files/input_file.h"

#include <map>

namespace orrery {

/// Which files a scene or a model may bring in besides those at and below its own folder, and which it has asked for.
/// A file is judged by where it really lies, so a symbolic link leads no further than a name could.
class FileAccess {
public:
    FileAccess() = default;
    explicit FileAccess(const QStringList& allowed);

    /// A file, or a folder with everything below it.
    void allow(const QString& place);
    bool allows(const QString& file) const;
    const QStringList& allowed() const { return allowed_; }

    /// For a file that is named by one in the folder `home`. Notes it as read, or fails and notes it as refused.
    Status admit(const QString& file, const QString& home = {});
    /// For a file that the user has named.
    void noteRead(const QString& file);
    void noteRefused(const QString& file);

    /// Each is held as an InputFile.
    QStringList read() const;
    const QStringList& refused() const { return refused_; }

private:
    QStringList allowed_;
    std::map<QString, InputFile> read_;
    QStringList refused_;
};

/// Absolute, and without symbolic links as far as it exists.
QString realPathOf(const QString& path);
/// Whether a real path is that of `place` or lies below it.
bool isWithin(const QString& path, const QString& place);

} // namespace orrery
