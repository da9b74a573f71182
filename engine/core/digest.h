#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace orrery {

/// A 128-bit hash, long enough to stand for the content that it was made from.
struct Digest {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    static Digest of(std::span<const std::byte> bytes);
    std::string hex() const;
    auto operator<=>(const Digest&) const = default;
};

class Hasher {
public:
    /// Hashes each value's bytes, so a value must have no padding.
    template <class... T>
        requires(std::is_trivially_copyable_v<T> && ...)
    void add(const T&... values) {
        (bytes_.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
    }

    void addText(std::string_view text) {
        add(text.size());
        bytes_.append(text);
    }

    Digest digest() const { return Digest::of(std::as_bytes(std::span(bytes_))); }

private:
    std::string bytes_;
};

} // namespace orrery
