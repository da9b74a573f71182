#pragma once

#include "engine/core/math.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace orrery::captured {

static_assert(std::endian::native == std::endian::little);

using Id = std::uint32_t;
using ByteSpan = std::span<const std::byte>;

/// Says why a capture cannot be read on from here, as a clause.
struct Unreadable : std::runtime_error {
    template <class... Args>
    explicit Unreadable(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Takes the fields of one message in turn, and throws `Unreadable` at its end.
class Wire {
public:
    explicit Wire(ByteSpan bytes) : rest_(bytes) {}

    std::size_t left() const { return rest_.size(); }
    ByteSpan take(std::size_t size);

    template <class T>
    T raw() {
        static_assert(std::is_trivially_copyable_v<T>);
        T value;
        std::memcpy(static_cast<void*>(&value), take(sizeof(T)).data(), sizeof(T));
        return value;
    }

    template <class T>
    std::vector<T> rawList() {
        const ByteSpan bytes = take(raw<std::uint32_t>() * sizeof(T));
        std::vector<T> items(bytes.size() / sizeof(T));
        std::ranges::copy(bytes, std::as_writable_bytes(std::span(items)).begin());
        return items;
    }

    /// Of an enumeration that ends at `last`.
    template <class Enum>
    Enum choice(Enum last, std::string_view what) {
        const auto value = raw<std::uint8_t>();
        if (value > static_cast<std::uint8_t>(last))
            throw Unreadable("there is no {} number {}", what, value);
        return static_cast<Enum>(value);
    }

    /// One that was kept in single precision is the shortest decimal that gives it: 0.1, and not 0.10000000149.
    double number();
    Vec3 vector();
    /// No rotation, if it is not one.
    Quat turn();
    Pose pose();
    /// One line of valid UTF-8, unless it `hasLines`.
    std::string text(bool hasLines = false);
    std::vector<std::string> texts();
    /// In sRGB.
    std::optional<Vec4f> color();

private:
    ByteSpan rest_;
};

/// Of unit length. No rotation, if they are not one.
Quat turnFrom(const Vec4f& components);

} // namespace orrery::captured
