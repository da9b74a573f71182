#pragma once

#include <QString>

namespace orrery {

/// Tells one version of a file from another without reading it.
struct FileStamp {
    bool exists = false;
    std::uint64_t inode = 0;
    std::int64_t size = 0;
    std::int64_t seconds = 0;
    std::int64_t nanoseconds = 0;

    static FileStamp of(const QString& path);
    bool operator==(const FileStamp&) const = default;
};

/// Whether both names lead to one file that exists, through whatever links.
bool isSameFile(const QString& path, const QString& other);

} // namespace orrery
