#include "engine/io/scene_files.h"
#include "engine/io/scene_writer.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mount.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <random>

namespace orrery::test {
namespace {

constexpr int unsupported = 77;
constexpr std::string_view oldText = "precious";

/// Several of the writer's pieces long, and quick to write.
Scene longScene() {
    std::vector<std::string> nodes;
    for (int id = 1; id <= 12; ++id)
        nodes.push_back(fmt::format(R"({{"id": {}, "name": "{}"}})", id, std::string(70'000, 'n')));
    return sceneOf(fmt::to_string(fmt::join(nodes, ",")));
}

/// What `work` returns in a process of its own, where it can give up rights. None if `prepare` fails there.
std::optional<std::string> inChild(const std::function<bool()>& prepare, const std::function<std::string()>& work) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0)
        throw std::runtime_error("no pipe");
    const pid_t child = fork();
    if (child == 0) {
        if (!prepare())
            _exit(unsupported);
        const std::string answer = work();
        _exit(write(ends[1], answer.data(), answer.size()) < 0 ? 1 : 0);
    }
    close(ends[1]);
    int status = 0;
    waitpid(child, &status, 0);
    QFile answer;
    answer.open(ends[0], QIODevice::ReadOnly, QFile::AutoCloseHandle);
    if (WIFEXITED(status) && WEXITSTATUS(status) == unsupported)
        return std::nullopt;
    return answer.readAll().toStdString();
}

bool giveUpRoot() {
    constexpr uid_t nobody = 65'534;
    return geteuid() != 0 || setuid(nobody) == 0;
}

/// Only this process sees it.
bool mountSmallDisk(const QString& folder) {
    const std::string user = fmt::format("0 {} 1", geteuid());
    const std::string group = fmt::format("0 {} 1", getegid());
    const auto set = [](const char* file, std::string_view text) {
        return (std::ofstream(file) << text).flush().good();
    };
    return unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && set("/proc/self/setgroups", "deny") &&
           set("/proc/self/uid_map", user) && set("/proc/self/gid_map", group) &&
           mount("none", qPrintable(folder), "tmpfs", 0, "size=256k") == 0;
}

/// A process that saves, held as it enters and leaves each system call: the only moments at which files change.
class HeldSave {
public:
    HeldSave(const Scene& scene, const QString& path) : child_(fork()) {
        if (child_ == 0) {
            if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0)
                _exit(unsupported);
            raise(SIGSTOP);
            _exit(writeSceneFile(scene, path, {}) ? 0 : 1);
        }
        await();
    }
    HeldSave(const HeldSave&) = delete;
    HeldSave& operator=(const HeldSave&) = delete;
    ~HeldSave() {
        if (isAlive_ && kill(child_, SIGKILL) == 0)
            await();
    }

    bool isAlive() const { return isAlive_; }

    void step() {
        if (isAlive_ && ptrace(PTRACE_SYSCALL, child_, nullptr, nullptr) == 0)
            await();
    }

    /// The size of the file that it has open in the folder.
    qint64 bytesWritten(const QString& folder) const {
        for (const QFileInfo& link : QDir(QString("/proc/%1/fd").arg(child_)).entryInfoList(QDir::Files | QDir::System))
            if (struct stat file{}; link.symLinkTarget().startsWith(folder) &&
                                    stat(qPrintable(link.filePath()), &file) == 0 && S_ISREG(file.st_mode))
                return file.st_size;
        return 0;
    }

private:
    void await() {
        int status = 0;
        isAlive_ = waitpid(child_, &status, 0) == child_ && WIFSTOPPED(status);
    }

    pid_t child_;
    bool isAlive_ = false;
};

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

    const Scene scene_ = longScene();
    const std::string newText_ = writeScene(scene_);

    /// Saves over work.orrery, and tells what came of it.
    std::string attempt(const ScratchFolder& folder) const {
        const std::string error = errorOf(saveScene(scene_, folder.path("work.orrery")));
        return fmt::format("{}; it holds {:.20}; the folder has {}", error,
                           viewOf(readFile(folder.path("work.orrery")).value_or("nothing")),
                           folder.names().join(' ').toStdString());
    }

    static std::string refusal(const ScratchFolder& folder, std::string_view reason) {
        return fmt::format("cannot write {}: {}; it holds {}; the folder has work.orrery",
                           folder.path("work.orrery").toStdString(), reason, oldText);
    }

private slots:
    void aKilledSaveLeavesTheOldFileOrTheNewOneAndLitterDoesNotPileUp() {
        const ScratchFolder folder;
        const QString path = folder.write("work.orrery", oldText);
        const QString place = QFileInfo(path).canonicalPath();
        unsigned moments = 0;
        for (HeldSave save(scene_, path); save.isAlive(); save.step())
            ++moments;
        if (moments == 0)
            QSKIP("This system does not let a process trace its child.");

        std::mt19937 random(7);
        int midWrite = 0;
        int replaced = 0;
        int littered = 0;
        for (unsigned round = 0; round < 200; ++round) {
            std::ofstream(path.toStdString()) << oldText;
            {
                HeldSave save(scene_, path);
                // First each moment in turn, so that none is missed.
                for (auto steps = round < moments ? round : random() % moments; steps > 0; --steps)
                    save.step();
                const qint64 written = save.bytesWritten(place);
                midWrite += written > std::ssize(oldText) && written < std::ssize(newText_) ? 1 : 0;
            }
            const std::string text = folder.read("work.orrery");
            QVERIFY(text == oldText || text == newText_);
            QVERIFY(folder.names().size() <= 2);
            replaced += text == newText_ ? 1 : 0;
            littered += folder.names().size() == 2 ? 1 : 0;
        }
        qInfo("Of 200 kills at %u moments, %d were in mid-write and %d after the replacement", moments, midWrite,
              replaced);
        QVERIFY(midWrite >= 20 && replaced > 0 && littered > 0);
        must(saveScene(scene_, folder.path("other.orrery")));
        QCOMPARE(folder.names(), (QStringList{"other.orrery", "work.orrery"}));
    }

    void theSpareFileOfASaveInProgressIsLeftAlone() {
        const ScratchFolder folder;
        QFile spare(folder.path(".orrery-saving-1"));
        QVERIFY(spare.open(QIODevice::WriteOnly) && flock(spare.handle(), LOCK_EX) == 0);
        folder.write("work.orrery", oldText);
        QCOMPARE(folder.names(), (QStringList{".orrery-saving-1", "work.orrery"}));
    }

    void aFileSizeLimitLosesNothing() {
        const ScratchFolder folder;
        folder.write("work.orrery", oldText);
        const auto limit = [] {
            const rlimit tight{100'000, 100'000};
            return std::signal(SIGXFSZ, SIG_DFL) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &tight) == 0;
        };
        QCOMPARE(inChild(limit, [&] { return attempt(folder); }).value_or(""), refusal(folder, "File too large"));
    }

    void aFullDiskLosesNothing() {
        const ScratchFolder folder;
        const auto outcome = inChild([&] { return mountSmallDisk(folder.path("")); },
                                     [&] {
                                         std::ofstream(folder.path("work.orrery").toStdString()) << oldText;
                                         return attempt(folder);
                                     });
        if (!outcome)
            QSKIP("This system does not let a process mount a disk of its own.");
        QCOMPARE(outcome.value_or(""), refusal(folder, "No space left on device"));
    }

    void aReadOnlyFolderOrFileLosesNothing() {
        for (const auto& [folderMode, fileMode, reason] :
             {std::tuple(0555U, 0666U, "Permission denied"), std::tuple(0777U, 0444U, "it is read-only")}) {
            const ScratchFolder folder;
            QCOMPARE(chmod(qPrintable(folder.write("work.orrery", oldText)), fileMode), 0);
            QCOMPARE(chmod(qPrintable(folder.path("")), folderMode), 0);
            const auto outcome = inChild(giveUpRoot, [&] { return attempt(folder); });
            chmod(qPrintable(folder.path("")), 0700);
            if (!outcome)
                QSKIP("Root may write anywhere, and this system has no other user.");
            QCOMPARE(outcome.value_or(""), refusal(folder, reason));
        }
    }

    void aSaveKeepsPermissionsAndFollowsALink() {
        const ScratchFolder folder;
        const QString path = folder.write("work.orrery", oldText);
        QCOMPARE(chmod(qPrintable(path), 0640), 0);
        const QFile::Permissions before = QFile::permissions(path);
        QVERIFY(QFile::link("work.orrery", folder.path("link.orrery")));
        must(saveScene(scene_, folder.path("link.orrery")));
        QVERIFY(folder.read("work.orrery") == newText_);
        QCOMPARE(QFile::permissions(path), before);

        QVERIFY(QFile::link("loop.orrery", folder.path("loop.orrery")));
        VERIFY_FAILS(saveScene(scene_, folder.path("loop.orrery")), "loop");
    }
};

ORRERY_SUITE(SavingTest)

} // namespace orrery::test

#include "saving_test.moc"
