#pragma once

#include "recorders/c/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

// ---- Writing, without harm to the program

// Under -std=c99, glibc hides these, and it is too late to ask for them.
#if defined(__GLIBC__) && !defined(__USE_POSIX199506)
typedef __sigset_t OrrSignals;
int sigemptyset(OrrSignals*);
int sigaddset(OrrSignals*, int);
int sigismember(const OrrSignals*, int);
int sigpending(OrrSignals*);
int sigwait(const OrrSignals*, int*);
int pthread_sigmask(int, const OrrSignals*, OrrSignals*);
int ftruncate(int, __off_t);
enum { OrrBlock = 0, OrrSetMask = 2 };
#else
typedef sigset_t OrrSignals;
enum { OrrBlock = SIG_BLOCK, OrrSetMask = SIG_SETMASK };
#endif
#if defined(__GLIBC__) && !defined(__USE_XOPEN2K) && !defined(__USE_XOPEN_EXTENDED)
ssize_t readlink(const char*, char*, size_t);
#endif

typedef struct OrrOutput {
    int descriptor;
    long process;
    struct stat identity;
} OrrOutput;

static inline bool orrAdoptOutput(OrrOutput* output, int descriptor) {
    output->descriptor = descriptor;
    output->process = getpid();
    return descriptor >= 0 && fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 && fstat(descriptor, &output->identity) == 0;
}

/// An earlier capture is unlinked where it can be, and not emptied, since Orrery may have it open.
static inline bool orrOpenOutput(OrrOutput* output, const char* path) {
    const int flags = O_WRONLY | O_CREAT | O_APPEND | O_NOCTTY;
    char letter;
    if (!orrAdoptOutput(output, open(path, flags, 0666)))
        return false;
    if (!S_ISREG(output->identity.st_mode) || output->identity.st_size == 0)
        return true;
    close(output->descriptor);
    if (readlink(path, &letter, 1) < 0)
        unlink(path);
    return orrAdoptOutput(output, open(path, flags | O_TRUNC, output->identity.st_mode & 0777));
}

/// The program may have closed the descriptor, and have opened a file of its own under that number.
static inline bool orrIsStillOpen(const OrrOutput* output, struct stat* now) {
    return fstat(output->descriptor, now) == 0 && now->st_dev == output->identity.st_dev &&
           now->st_ino == output->identity.st_ino;
}

static inline void orrCloseOutput(const OrrOutput* output) {
    struct stat now;
    if (orrIsStillOpen(output, &now))
        close(output->descriptor);
}

static inline void orrDiscardSignal(int number) {
    OrrSignals set;
    if (sigpending(&set) == 0 && sigismember(&set, number) == 1) {
        sigemptyset(&set);
        sigaddset(&set, number);
        sigwait(&set, &number);
    }
}

/// Holds back the signals with which a closed pipe or a limit on size would end the program.
static inline int orrWriteQuietly(int descriptor, const uint8_t* data, size_t size) {
    OrrSignals fatal, before;
    int error = 0;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(OrrBlock, &fatal, &before);
    for (size_t done = 0; done < size && error == 0;) {
        const ssize_t written = write(descriptor, data + done, size - done);
        if (written > 0)
            done += (size_t)written;
        else if (written == 0 || errno != EINTR)
            error = written == 0 ? EIO : errno;
    }
    if (error == EPIPE || error == EFBIG)
        orrDiscardSignal(error == EPIPE ? SIGPIPE : SIGXFSZ);
    pthread_sigmask(OrrSetMask, &before, NULL);
    return error;
}

/// Appends all of the bytes or, to a file, none. Gives the error, and leaves `errno` alone.
static inline int orrWrite(void* output, const uint8_t* data, size_t size) {
    const OrrOutput* to = (const OrrOutput*)output;
    const int programsError = errno;
    struct stat before;
    int error = EBADF; // Also in a forked copy of the program.
    if (getpid() == to->process && orrIsStillOpen(to, &before)) {
        error = orrWriteQuietly(to->descriptor, data, size);
        if (error != 0 && S_ISREG(before.st_mode) && ftruncate(to->descriptor, before.st_size) != 0)
            error = errno;
    }
    errno = programsError;
    return error;
}
