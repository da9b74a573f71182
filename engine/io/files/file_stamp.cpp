#include "engine/io/files/file_stamp.h"

#include <QFile>

#include <sys/stat.h>

#include <filesystem>

namespace orrery {

FileStamp FileStamp::of(const QString& path) {
    struct stat status{};
    if (stat(QFile::encodeName(path).constData(), &status) != 0)
        return {};
    return {true, status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

bool isSameFile(const QString& path, const QString& other) {
    std::error_code missing;
    return std::filesystem::equivalent(path.toStdString(), other.toStdString(), missing);
}

} // namespace orrery
