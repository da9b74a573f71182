#pragma once

#include <QStringList>

#include <memory>

namespace orrery {

/// A file that the work in hand was read from. While this or a copy lasts, no output of the process replaces it.
class InputFile {
public:
    explicit InputFile(const QString& path);

    const QString& path() const { return *path_; }
    /// Those that last at this moment, on any thread.
    static QStringList all();

private:
    std::shared_ptr<const QString> path_;
};

} // namespace orrery
