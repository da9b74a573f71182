#include "engine/io/file_stream.h"

#include "engine/io/file_limits.h"

#include <QFile>
#include <QFileInfo>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <utility>

namespace orrery {
namespace {

constexpr mode_t newFileMode = 0666;

tl::unexpected<Error> lastError() {
    return fail("{}", qt_error_string(errno).toStdString());
}

class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { reset(-1); }

    void reset(int number) {
        if (const int old = std::exchange(number_, number); old >= 0)
            ::close(old);
    }
    int number() const { return number_; }
    bool isOpen() const { return number_ >= 0; }

    bool isAt(const std::string& path) const {
        struct stat own{};
        struct stat named{};
        return fstat(number_, &own) == 0 && lstat(path.c_str(), &named) == 0 && own.st_dev == named.st_dev &&
               own.st_ino == named.st_ino;
    }
    /// The system lets go of it when the process ends, however that happens.
    bool lock() const { return flock(number_, LOCK_EX | LOCK_NB) == 0; }

private:
    int number_;
};

/// A file that takes another's place once it is whole. It has no name until then, where the file system allows that.
/// Unlike QSaveFile it uses the same few spare names each time, so what a killed process leaves is found and removed.
class PendingFile {
public:
    explicit PendingFile(std::string folder) : folder_(std::move(folder)) {}
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile() {
        if (!name_.empty())
            unlink(name_.c_str());
    }

    Status open(const std::string& original) {
        file_.reset(::open(folder_.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, newFileMode));
        if (file_.isOpen() && access(ownLink().c_str(), F_OK) == 0)
            file_.lock();
        else
            ORRERY_TRY(takeSpareName(&PendingFile::createAs));
        // Some file systems keep no permissions, which is no reason to fail.
        if (struct stat old{}; stat(original.c_str(), &old) == 0)
            fchmod(file_.number(), old.st_mode & ACCESSPERMS);
        return {};
    }

    Status write(std::string_view bytes) const {
        while (!bytes.empty()) {
            const ssize_t written = ::write(file_.number(), bytes.data(), bytes.size());
            if (written >= 0)
                bytes.remove_prefix(static_cast<std::size_t>(written));
            else if (errno != EINTR)
                return lastError();
        }
        return {};
    }

    Status replace(const std::string& original) {
        // Over a network, this is where a full disk shows.
        if (fsync(file_.number()) != 0 && errno != EINVAL)
            return lastError();
        if (name_.empty())
            ORRERY_TRY(takeSpareName(&PendingFile::linkAs));
        if (rename(name_.c_str(), original.c_str()) != 0)
            return lastError();
        name_.clear();
        fsync(Descriptor(::open(folder_.c_str(), O_RDONLY | O_CLOEXEC)).number());
        return {};
    }

private:
    std::string ownLink() const { return fmt::format("/proc/self/fd/{}", file_.number()); }

    bool linkAs(const std::string& name) {
        return linkat(AT_FDCWD, ownLink().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
    }

    bool createAs(const std::string& name) {
        file_.reset(::open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, newFileMode));
        if (!file_.isOpen())
            return false;
        // Before the lock, another process may take it for abandoned.
        const bool isOurs = (file_.lock() || errno != EWOULDBLOCK) && file_.isAt(name);
        errno = EEXIST;
        return isOurs;
    }

    Status takeSpareName(bool (PendingFile::*take)(const std::string&)) {
        constexpr int spareNames = 1000;
        for (int number = 1; number <= spareNames; ++number) {
            std::string name = fmt::format("{}/.orrery-saving-{}", folder_, number);
            removeIfAbandoned(name);
            if ((this->*take)(name)) {
                name_ = std::move(name);
                return {};
            }
            if (errno != EEXIST)
                break;
        }
        return lastError();
    }

    static void removeIfAbandoned(const std::string& name) {
        const Descriptor other(::open(name.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
        if (other.isOpen() && other.lock() && other.isAt(name))
            unlink(name.c_str());
    }

    std::string folder_;
    std::string name_;
    Descriptor file_;
};

/// Saving through a symbolic link changes the file that it leads to, even one that is not there yet.
Result<QFileInfo> replaceableFile(const QString& path) {
    constexpr int longestChain = 40;
    QFileInfo file(path);
    for (int links = 0; file.isSymbolicLink(); ++links) {
        if (links == longestChain)
            return fail("its symbolic links form a loop");
        file = QFileInfo(file.symLinkTarget());
    }
    if (file.exists() && !file.isFile())
        return fail("it is {}", file.isDir() ? "a folder" : "not an ordinary file");
    if (file.exists() && !file.isWritable())
        return fail("it is read-only");
    return file;
}

} // namespace

Status streamFileAtomically(const QString& path, const FileContent& content) {
    // A file-size limit then makes the write fail, instead of ending the process.
    std::signal(SIGXFSZ, SIG_IGN);
    const auto namingTheFile = [&](const Error& error) {
        return Error{fmt::format("cannot write {}: {}", path.toStdString(), error.message)};
    };
    const auto target = replaceableFile(path).map_error(namingTheFile);
    ORRERY_TRY(target);
    const std::string original = QFile::encodeName(target->filePath()).toStdString();
    PendingFile file(QFile::encodeName(target->path()).toStdString());
    ORRERY_TRY(file.open(original).map_error(namingTheFile));
    try {
        ORRERY_TRY(content([&](std::string_view bytes) { return file.write(bytes).map_error(namingTheFile); }));
    } catch (const std::bad_alloc&) {
        return Status(outOfMemory()).map_error(namingTheFile);
    }
    return file.replace(original).map_error(namingTheFile);
}

} // namespace orrery
