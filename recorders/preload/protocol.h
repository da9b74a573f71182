#pragma once

#include <sys/socket.h>
#include <sys/un.h>

#include <cstddef>
#include <cstdint>
#include <cstring>

/// How a recorded process talks to `orrery record`. It connects, and sends one packet: a `Request` and any text.
namespace orrery::preload {

/// Holds the name of the socket.
inline constexpr const char* socketVariable = "ORRERY_RECORD";
inline constexpr std::size_t longestPacket = 1024;

enum class Request : char {
    Capture = 'c', // The answer is a `Grant` with a descriptor to write records to, or none.
    Remark = 'r'   // Something that the user should hear.
};

/// The header and the channels have been written.
struct Grant {
    bool recordsContacts = true;
    bool goesToHistory = false;
};

/// An abstract one, which leaves no file behind.
struct SocketAddress {
    sockaddr_un address{AF_UNIX, {}};
    socklen_t size;

    explicit SocketAddress(const char* name) {
        const std::size_t length = strnlen(name, sizeof address.sun_path - 1);
        std::memcpy(address.sun_path + 1, name, length);
        size = static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + 1 + length);
    }
    const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&address); }
};

/// A packet of a grant, with room for its descriptor.
struct GrantPacket {
    Grant grant;
    iovec content{&grant, sizeof grant};
    alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))]{};
    msghdr header{nullptr, 0, &content, 1, control, sizeof control, 0};

    GrantPacket() = default;
    GrantPacket(const GrantPacket&) = delete;
    GrantPacket& operator=(const GrantPacket&) = delete;

    void attach(int descriptor) {
        cmsghdr* rights = CMSG_FIRSTHDR(&header);
        rights->cmsg_len = CMSG_LEN(sizeof descriptor);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
    }

    int descriptor() const {
        int attached = -1;
        if (const cmsghdr* rights = CMSG_FIRSTHDR(&header); rights && rights->cmsg_type == SCM_RIGHTS)
            std::memcpy(&attached, CMSG_DATA(rights), sizeof attached);
        return attached;
    }
};

} // namespace orrery::preload
