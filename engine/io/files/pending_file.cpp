#include "engine/io/files/pending_file.h"

#include <QString>
#include <QtGlobal>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <utility>

namespace orrery {
namespace {

constexpr mode_t usualMode = 0666;
constexpr mode_t privateMode = 0600;

tl::unexpected<Error> lastError() {
    return fail("{}", qt_error_string(errno).toStdString());
}

void removeIfAbandoned(const std::string& name) {
    const Descriptor other(::open(name.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (other.isOpen() && other.lock() && other.isAt(name))
        unlink(name.c_str());
}

/// As far as this user and this file system allow, since neither is a reason to fail.
void copyOwnerAndMode(const struct stat& from, int file) {
    constexpr auto sameUser = static_cast<uid_t>(-1);
    const bool hasGroup = fchown(file, from.st_uid, from.st_gid) == 0 || fchown(file, sameUser, from.st_gid) == 0;
    const mode_t othersAsGroup = (from.st_mode & S_IRWXO) << 3;
    const mode_t group = hasGroup ? from.st_mode & S_IRWXG : othersAsGroup;
    fchmod(file, (from.st_mode & (S_IRWXU | S_IRWXO)) | group);
}

} // namespace

void Descriptor::reset(int number) {
    if (const int old = std::exchange(number_, number); old >= 0)
        ::close(old);
}

bool Descriptor::isAt(const std::string& path) const {
    struct stat own{};
    struct stat named{};
    return fstat(number_, &own) == 0 && lstat(path.c_str(), &named) == 0 && own.st_dev == named.st_dev &&
           own.st_ino == named.st_ino;
}

bool Descriptor::lock() const {
    return flock(number_, LOCK_EX | LOCK_NB) == 0;
}

PendingFile::~PendingFile() {
    if (!name_.empty())
        unlink(name_.c_str());
}

Status PendingFile::open(const std::filesystem::path& like, bool isPrivate) {
    // A file-size limit then makes a write fail, instead of ending the process.
    std::signal(SIGXFSZ, SIG_IGN);
    struct stat old{};
    const bool inherits = !isPrivate && stat(like.c_str(), &old) == 0;
    mode_ = isPrivate || inherits ? privateMode : usualMode;
    file_.reset(::open(folder_.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode_));
    if (file_.isOpen() && access(ownLink().c_str(), F_OK) == 0)
        file_.lock();
    else
        ORRERY_TRY(takeSpareName(&PendingFile::createAs));
    if (inherits)
        copyOwnerAndMode(old, file_.number());
    return {};
}

Status PendingFile::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file_.number(), bytes.data(), bytes.size());
        if (written >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(written));
        else if (errno != EINTR)
            return lastError();
    }
    return {};
}

Status PendingFile::flush() const {
    // Over a network, this is where a full disk shows.
    return fsync(file_.number()) != 0 && errno != EINVAL ? lastError() : Status();
}

Status PendingFile::moveTo(const std::filesystem::path& path) {
    if (name_.empty())
        ORRERY_TRY(takeSpareName(&PendingFile::linkAs));
    if (::rename(name_.c_str(), path.c_str()) != 0)
        return lastError();
    name_.clear();
    fsync(Descriptor(::open(folder_.c_str(), O_RDONLY | O_CLOEXEC)).number());
    return {};
}

std::string PendingFile::ownLink() const {
    return fmt::format("/proc/self/fd/{}", file_.number());
}

bool PendingFile::linkAs(const std::string& name) {
    return linkat(AT_FDCWD, ownLink().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

bool PendingFile::createAs(const std::string& name) {
    file_.reset(::open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode_));
    if (!file_.isOpen())
        return false;
    // Before the lock, another process may take it for abandoned.
    const bool isOurs = (file_.lock() || errno != EWOULDBLOCK) && file_.isAt(name);
    errno = EEXIST;
    return isOurs;
}

Status PendingFile::takeSpareName(bool (PendingFile::*take)(const std::string&)) {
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

} // namespace orrery
