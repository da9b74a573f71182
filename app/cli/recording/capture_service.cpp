#include "app/cli/recording/capture_service.h"

#include "engine/io/files/file_stream.h"
#include "recorders/c/record.h"
#include "recorders/preload/protocol.h"

#include <QFileInfo>
#include <QUuid>

#include <array>

namespace orrery::cli {
namespace {

constexpr int pipeSize = 1 << 20;

std::string_view textOf(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

ucred peerOf(const Descriptor& connection) {
    ucred peer{0, static_cast<uid_t>(-1), 0};
    socklen_t size = sizeof peer;
    getsockopt(connection.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size);
    return peer;
}

Status streamHistory(const OrrHistory& history, const FileSink& sink) {
    struct Writing {
        const FileSink& sink;
        Status status;
    } writing{sink, {}};
    const auto write = [](void* context, const std::uint8_t* data, std::size_t size) {
        auto& [to, status] = *static_cast<Writing*>(context);
        status = to(textOf(data, size));
        return status ? 0 : EIO;
    };
    if (orrWriteHistory(&history, write, &writing) == ENOMEM)
        return fail("there is not enough memory for the last seconds");
    return writing.status;
}

} // namespace

CaptureService::CaptureService(RecordOptions options) : options_(std::move(options)) {}

CaptureService::~CaptureService() {
    if (history_)
        orrFreeHistory(history_.get());
}

Result<std::string> CaptureService::listen() {
    const std::string name = "orrery-" + QUuid::createUuid().toString(QUuid::Id128).toStdString();
    const preload::SocketAddress address(name.c_str());
    listener_.reset(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (!listener_.isOpen() || bind(listener_.number(), address.get(), address.size) != 0 ||
        ::listen(listener_.number(), SOMAXCONN) != 0)
        return fail("cannot listen for the recorder: {}", std::strerror(errno));
    return name;
}

std::vector<int> CaptureService::sources() const {
    std::vector<int> sources{listener_.number(), pipe_.number()};
    for (const Descriptor& connection : connections_)
        sources.push_back(connection.number());
    return sources;
}

void CaptureService::serve() {
    for (int number = 0; (number = accept4(listener_.number(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK)) >= 0;)
        if (peerOf(connections_.emplace_back(number)).uid != geteuid()) // Anyone can reach an abstract socket.
            connections_.pop_back();
    connections_.remove_if([this](const Descriptor& connection) { return answer(connection); });
    if (pipe_.isOpen())
        readPipe();
}

bool CaptureService::answer(const Descriptor& connection) {
    std::array<char, preload::longestPacket> packet{};
    const ssize_t size = recv(connection.number(), packet.data(), packet.size(), 0);
    if (size <= 0)
        return size == 0 || errno != EAGAIN;
    const std::string text(packet.data() + 1, packet.data() + size);
    if (packet[0] == static_cast<char>(preload::Request::Capture))
        grant(connection, text);
    else
        remark(text);
    return true;
}

void CaptureService::grant(const Descriptor& connection, const std::string& program) {
    if (std::exchange(wasAsked_, true))
        return remark(fmt::format("{} was not recorded, since another process had physics before it", program));
    executable_.emplace(QFileInfo(QString("/proc/%1/exe").arg(peerOf(connection).pid)).symLinkTarget());
    Descriptor output;
    if (const Status opened = options_.lastSeconds ? openPipe(output) : openFile(output); !opened)
        return remark(opened.error().message);
    preload::GrantPacket packet;
    packet.grant = {.recordsContacts = !options_.omitsContacts, .goesToHistory = options_.lastSeconds.has_value()};
    packet.attach(output.number());
    sendmsg(connection.number(), &packet.header, MSG_NOSIGNAL);
}

Status CaptureService::openFile(Descriptor& output) const {
    OrrBytes bytes{};
    orrPutOpening(&bytes);
    const std::string opening(textOf(bytes.data, bytes.size));
    std::free(bytes.data);
    ORRERY_TRY(streamFileAtomically(QString::fromStdString(options_.output),
                                    [&](const FileSink& sink) { return sink(opening); }));
    output.reset(open(options_.output.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    return output.isOpen() ? Status() : fail("cannot write {}: {}", options_.output, std::strerror(errno));
}

Status CaptureService::openPipe(Descriptor& output) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        return fail("cannot keep the last seconds: {}", std::strerror(errno));
    pipe_.reset(ends[0]);
    output.reset(ends[1]);
    fcntl(pipe_.number(), F_SETFL, O_NONBLOCK);
    fcntl(pipe_.number(), F_SETPIPE_SZ, pipeSize);
    history_ = std::make_unique<OrrHistory>(OrrHistory{.seconds = *options_.lastSeconds});
    return {};
}

/// No more than the pipe holds, so that a program that never pauses does not keep signals waiting.
void CaptureService::readPipe() {
    std::array<std::uint8_t, 1 << 16> piece{};
    for (ssize_t total = 0; total < pipeSize;) {
        const ssize_t size = read(pipe_.number(), piece.data(), piece.size());
        if (size == 0)
            pipe_.reset(-1);
        if (size <= 0)
            break;
        total += size;
        unread_.insert(unread_.end(), piece.begin(), piece.begin() + size);
    }
    const std::size_t taken = orrRemember(history_.get(), unread_.data(), unread_.size());
    unread_.erase(unread_.begin(), unread_.begin() + static_cast<std::ptrdiff_t>(taken));
}

void CaptureService::saveLastSeconds() {
    if (!history_)
        return;
    const Status saved = streamFileAtomically(QString::fromStdString(options_.output),
                                              [this](const FileSink& sink) { return streamHistory(*history_, sink); });
    if (!saved)
        remark(saved.error().message);
}

void CaptureService::remark(const std::string& text) {
    constexpr std::size_t most = 20;
    if (remarks_.size() < most && std::ranges::find(remarks_, text) == remarks_.end())
        remarks_.push_back(text);
}

} // namespace orrery::cli
