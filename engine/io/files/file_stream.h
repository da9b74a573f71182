#pragma once

#include "engine/core/result.h"
#include "engine/io/files/file_stamp.h"

#include <QTemporaryDir>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>

/// Every file is written here. It appears whole or not at all, keeps the permissions of the one that it replaces, goes
/// where a symbolic link leads, and never replaces an InputFile.
namespace orrery {

using FileSink = std::function<Status(std::string_view)>;
/// Calls its argument with each piece of a file, and passes on any error of that.
using FileContent = std::function<Status(const FileSink&)>;

struct WriteOptions {
    /// A scene may replace an input that is a scene.
    bool isScene = false;
    /// Only its owner can read it.
    bool isPrivate = false;
    /// It fails if any other version is there when the new one is ready.
    std::optional<FileStamp> replaces;
};

Status streamFileAtomically(const QString& path, const FileContent& content, const WriteOptions& options = {});
/// Fails as writing the file would, and leaves it as it is.
Status checkWritable(const QString& path, const WriteOptions& options = {});
/// The file that writing to this name makes or replaces, at the end of any symbolic links.
QString destinationOf(const QString& path);

/// Files that belong together. None is made or replaced until all are whole.
class FileBatch {
public:
    enum class Folders : std::uint8_t { MustExist, AreMade };

    explicit FileBatch(Folders folders = Folders::MustExist) : folders_(folders) {}

    /// Like `checkWritable`, and quick enough to call for many files.
    Status check(const QString& path);
    /// If the file is new, it is no more public than `like`.
    Status add(const QString& path, const FileContent& content, const QString& like = {});
    /// In the order in which they were added.
    Status commit();

private:
    struct Entry {
        QString name;
        std::filesystem::path waiting;
        std::filesystem::path destination;
    };

    Result<Entry> nextEntry(const QString& path);

    Folders folders_;
    std::map<std::filesystem::path, QTemporaryDir> waitingRooms_; // By folder, since a rename stays on one disk.
    std::vector<Entry> entries_;
};

} // namespace orrery
