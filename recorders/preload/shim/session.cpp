#include "recorders/preload/shim/session.h"

#include "recorders/c/record.h"
#include "recorders/preload/protocol.h"

#include <atomic>
#include <cstdarg>
#include <cstdio>
#include <ctime>

namespace orrery::preload {
namespace {

char socketName[sizeof(sockaddr_un::sun_path)];
pthread_once_t nameIsRead = PTHREAD_ONCE_INIT;
pthread_once_t captureIsAsked = PTHREAD_ONCE_INIT;
Recording granted;
std::atomic<bool> isOver = false;

void readName() {
    if (const char* name = getenv(socketVariable))
        std::snprintf(socketName, sizeof socketName, "%s", name);
}

/// Before the program can clear its environment. Another library's constructor may have come here first.
[[gnu::constructor]] void start() {
    pthread_once(&nameIsRead, readName);
}

/// The connection, or -1.
int ask(Request request, const char* text) {
    const int connection = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (connection < 0)
        return -1;
    const SocketAddress address(socketName);
    char packet[longestPacket];
    std::snprintf(packet, sizeof packet, "%c%.1000s", static_cast<char>(request), text);
    ucred listener{};
    socklen_t size = sizeof listener;
    if (TEMP_FAILURE_RETRY(connect(connection, address.get(), address.size)) == 0 &&
        getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &listener, &size) == 0 &&
        (listener.uid == geteuid() || listener.uid == 0) &&
        TEMP_FAILURE_RETRY(send(connection, packet, strlen(packet), MSG_NOSIGNAL)) > 0)
        return connection;
    close(connection);
    return -1;
}

/// So that the program's own files get the numbers that they would have had.
int outOfTheWay(int descriptor) {
    for (const int least : {900, 200, 50}) {
        if (const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, least); moved >= 0) {
            close(descriptor);
            return moved;
        }
    }
    return descriptor;
}

void leaveToParent() {
    isOver = true;
    if (granted.capture)
        orrCloseOutput(&granted.capture->output);
    granted = {};
}

void askForCapture() {
    GrantPacket answer;
    const int connection = ask(Request::Capture, program_invocation_short_name);
    const bool isGranted = connection >= 0 &&
                           TEMP_FAILURE_RETRY(recvmsg(connection, &answer.header, MSG_CMSG_CLOEXEC)) > 0 &&
                           answer.descriptor() >= 0;
    if (connection >= 0)
        close(connection);
    OrreryCapture* capture =
        isGranted ? orrNewCapture(answer.grant.goesToHistory ? OrrToOthersHistory : OrrToFile) : nullptr;
    if (capture && orrAdoptOutput(&capture->output, outOfTheWay(answer.descriptor()))) {
        granted = {capture, answer.grant.recordsContacts};
        pthread_atfork(nullptr, nullptr, leaveToParent);
    } else {
        isOver = true;
    }
}

Recording recording() {
    pthread_once(&captureIsAsked, askForCapture);
    return granted;
}

void remarkOnStop(int error) {
    if (error != 0 && !isOver.exchange(true))
        remark("the recording stopped early: %s", error == EBADF ? "the program closed its file" : strerror(error));
}

void checkOnRecording() {
    remarkOnStop(orreryError(granted.capture));
}

/// Nothing is freed, since other threads may still be stepping. A signal's handler may have called `exit` while this
/// very thread had the lock.
[[gnu::destructor]] void finish() {
    OrreryCapture* capture = granted.capture;
    const timespec patience{std::time(nullptr) + 2, 0};
    if (!capture || pthread_mutex_timedlock(&capture->mutex, &patience) != 0)
        return;
    orrFinish(capture);
    const int error = capture->error;
    pthread_mutex_unlock(&capture->mutex);
    remarkOnStop(error);
    isOver = true;
}

} // namespace

const Host& host() {
    static constexpr Host functions{recording, checkOnRecording};
    return functions;
}

bool mayRecord() {
    pthread_once(&nameIsRead, readName);
    return socketName[0] != 0 && !isOver;
}

void remark(const char* format, ...) {
    char text[longestPacket];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (const int connection = ask(Request::Remark, text); connection >= 0)
        close(connection);
}

} // namespace orrery::preload
