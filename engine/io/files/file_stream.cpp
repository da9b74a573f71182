#include "engine/io/files/file_stream.h"

#include "engine/io/files/file_limits.h"
#include "engine/io/files/input_file.h"
#include "engine/io/files/pending_file.h"
#include "engine/io/scene_files.h"

#include <unistd.h>

#include <utility>

namespace orrery {
namespace {

namespace fs = std::filesystem;

auto naming(const QString& path) {
    return [path](const Error& error) {
        return Error{fmt::format("cannot write {}: {}", path.toStdString(), error.message)};
    };
}

fs::path folderOf(const fs::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

/// The file need not be there yet. Nothing is tidied, as `..` after a link is not the folder that it seems to be.
Result<fs::path> followLinks(fs::path file) {
    constexpr int longestChain = 40;
    std::error_code error;
    for (int links = 0; fs::is_symlink(file, error); ++links) {
        if (links == longestChain)
            return fail("its symbolic links form a loop");
        file = file.parent_path() / fs::read_symlink(file, error);
    }
    return file;
}

Result<fs::path> replaceableFile(const QString& path, const WriteOptions& options) {
    auto file = followLinks(path.toStdString());
    ORRERY_TRY(file);
    std::error_code error;
    const fs::file_status status = fs::status(*file, error);
    if (!fs::exists(status))
        return file;
    if (!fs::is_regular_file(status))
        return fail("it is {}", fs::is_directory(status) ? "a folder" : "not an ordinary file");
    if (access(file->c_str(), W_OK) != 0)
        return fail("it is read-only");
    for (const QString& input : InputFile::all())
        if (!(options.isScene && isSceneFile(input)) && isSameFile(input, path))
            return fail("that would destroy the input {}; choose another name", input.toStdString());
    return file;
}

/// Errors of the content are passed on as they are.
Status fill(PendingFile& file, const QString& path, const FileContent& content) {
    try {
        ORRERY_TRY(content([&](std::string_view bytes) { return file.write(bytes).map_error(naming(path)); }));
    } catch (const std::bad_alloc&) {
        return Status(outOfMemory()).map_error(naming(path));
    }
    return file.flush().map_error(naming(path));
}

fs::path nearestThatExists(fs::path folder) {
    std::error_code error;
    while (!fs::exists(folder, error) && folderOf(folder) != folder)
        folder = folderOf(folder);
    return folder;
}

} // namespace

Status streamFileAtomically(const QString& path, const FileContent& content, const WriteOptions& options) {
    const auto destination = replaceableFile(path, options).map_error(naming(path));
    ORRERY_TRY(destination);
    PendingFile file(folderOf(*destination));
    ORRERY_TRY(file.open(*destination, options.isPrivate).map_error(naming(path)));
    ORRERY_TRY(fill(file, path, content));
    if (const FileStamp found = FileStamp::of(path); found.exists && found != options.replaces.value_or(found))
        return fail(naming(path)({"it has changed on disk"}));
    return file.moveTo(*destination).map_error(naming(path));
}

Status checkWritable(const QString& path, const WriteOptions& options) {
    return replaceableFile(path, options)
        .and_then([](const fs::path& file) { return PendingFile(folderOf(file)).open(file, false); })
        .map_error(naming(path));
}

QString destinationOf(const QString& path) {
    return QString::fromStdString(followLinks(path.toStdString()).value_or(path.toStdString()));
}

Result<FileBatch::Entry> FileBatch::nextEntry(const QString& path) {
    const auto destination = replaceableFile(path, {});
    ORRERY_TRY(destination);
    const fs::path folder = folderOf(*destination);
    const fs::path home = fs::absolute(folders_ == Folders::AreMade ? nearestThatExists(folder) : folder);
    const QTemporaryDir& room =
        waitingRooms_.try_emplace(folder, QString::fromStdString(home / ".orrery-XXXXXX")).first->second;
    if (!room.isValid())
        return fail("{}", room.errorString().toStdString());
    return Entry{path, room.filePath(QString::number(entries_.size())).toStdString(), *destination};
}

Status FileBatch::check(const QString& path) {
    return nextEntry(path).map([](const Entry& /*entry*/) {}).map_error(naming(path));
}

Status FileBatch::add(const QString& path, const FileContent& content, const QString& like) {
    const auto entry = nextEntry(path).map_error(naming(path));
    ORRERY_TRY(entry);
    PendingFile file(folderOf(entry->waiting));
    const QString& permissions = FileStamp::of(path).exists ? path : like;
    ORRERY_TRY(file.open(permissions.toStdString(), false).map_error(naming(path)));
    ORRERY_TRY(fill(file, path, content));
    ORRERY_TRY(file.moveTo(entry->waiting).map_error(naming(path)));
    entries_.push_back(*entry);
    return {};
}

Status FileBatch::commit() {
    for (const auto& [name, waiting, destination] : std::exchange(entries_, {})) {
        std::error_code error;
        if (folders_ == Folders::AreMade)
            fs::create_directories(folderOf(destination), error);
        if (!error)
            fs::rename(waiting, destination, error);
        if (error)
            return fail(naming(name)({error.message()}));
    }
    return {};
}

} // namespace orrery
