#include "app/cli/recording/child_program.h"

#include <fcntl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace orrery::cli {

ChildProgram::ChildProgram() {
    sigaction(SIGCHLD, nullptr, &onChild_);
    sigaction(SIGXFSZ, nullptr, &onLargeFile_);
}

Status ChildProgram::start(const std::vector<std::string>& command) {
    const auto failure = [&](int error) { return fail("cannot start {}: {}", command.front(), std::strerror(error)); };
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& word : command)
        arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);

    sigset_t taken;
    sigset_t blockedBefore;
    sigemptyset(&taken);
    for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGWINCH})
        sigaddset(&taken, number);
    std::signal(SIGCHLD, SIG_DFL); // If it is ignored, the status is lost.
    sigprocmask(SIG_BLOCK, &taken, &blockedBefore);
    signals_.reset(signalfd(-1, &taken, SFD_CLOEXEC | SFD_NONBLOCK));

    std::array<int, 2> ends{};
    if (!signals_.isOpen() || pipe2(ends.data(), O_CLOEXEC) != 0)
        return failure(errno);
    const Descriptor errors(ends[0]);
    process_ = fork();
    if (process_ == 0) {
        sigaction(SIGCHLD, &onChild_, nullptr);
        sigaction(SIGXFSZ, &onLargeFile_, nullptr);
        sigprocmask(SIG_SETMASK, &blockedBefore, nullptr);
        execvp(arguments.front(), arguments.data());
        const int error = errno;
        _exit(write(ends[1], &error, sizeof error) > 0 ? 127 : 126);
    }
    int error = errno;
    close(ends[1]);
    if (process_ < 0 || read(errors.number(), &error, sizeof error) > 0)
        return failure(error);
    return {};
}

std::optional<ChildProgram::Signal> ChildProgram::nextSignal() {
    signalfd_siginfo info{};
    if (read(signals_.number(), &info, sizeof info) <= 0)
        return std::nullopt;
    return Signal{static_cast<int>(info.ssi_signo), info.ssi_code == SI_KERNEL};
}

void ChildProgram::passOn(const Signal& signal) const {
    // A terminal signals the program itself, except that only a session's leader hears it hang up.
    const bool hasReachedIt = signal.isFromTerminal && (signal.number != SIGHUP || getsid(0) != getpid());
    if (signal.number != SIGCHLD && !hasReachedIt)
        kill(process_, signal.number);
}

std::optional<int> ChildProgram::exitStatus() const {
    int status = 0;
    if (waitpid(process_, &status, WNOHANG) != process_)
        return std::nullopt;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

} // namespace orrery::cli
