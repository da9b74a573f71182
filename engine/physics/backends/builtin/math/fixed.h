#pragma once

#include <compare>
#include <cstdint>
#include <stdexcept>

/// The built-in backend. Its `math` and `collision` use integers and the standard library alone.
namespace orrery::builtin {

/// A product of two numbers before it is rounded, with 64 bits after the point.
using Wide = __int128_t;

/// What any operation throws instead of wrapping round.
struct OutOfRange : std::range_error {
    OutOfRange() : std::range_error("a number has left the range of the built-in backend") {}
};

[[noreturn]] void leaveRange();

/// A number with 32 bits on each side of the point.
class Fixed {
public:
    static constexpr int fractionBits = 32;

    constexpr Fixed() = default;
    constexpr Fixed(int whole) : bits_(std::int64_t{whole} << fractionBits) {}
    Fixed(double) = delete;

    static constexpr Fixed fromBits(Wide bits) {
        Fixed number;
        number.bits_ = static_cast<std::int64_t>(bits);
        if (number.bits_ != bits)
            leaveRange();
        return number;
    }
    /// To the nearest number, and from half-way upwards.
    static constexpr Fixed rounded(Wide product) {
        return fromBits((product + (Wide{1} << (fractionBits - 1))) >> fractionBits);
    }

    constexpr std::int64_t bits() const { return bits_; }
    constexpr std::int64_t floor() const { return bits_ >> fractionBits; }
    constexpr auto operator<=>(const Fixed&) const = default;

    friend constexpr Wide times(Fixed a, Fixed b) { return Wide{a.bits_} * b.bits_; }
    friend constexpr Fixed operator*(Fixed a, Fixed b) { return rounded(times(a, b)); }
    friend constexpr Fixed operator+(Fixed a, Fixed b) {
        if (__builtin_add_overflow(a.bits_, b.bits_, &a.bits_))
            leaveRange();
        return a;
    }
    friend constexpr Fixed operator-(Fixed a, Fixed b) {
        if (__builtin_sub_overflow(a.bits_, b.bits_, &a.bits_))
            leaveRange();
        return a;
    }
    /// Rounds towards zero.
    friend constexpr Fixed operator/(Fixed a, Fixed b) {
        if (b.bits_ == 0)
            leaveRange();
        return fromBits((Wide{a.bits_} << fractionBits) / b.bits_);
    }
    constexpr Fixed operator-() const { return Fixed() - *this; }
    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }

private:
    std::int64_t bits_ = 0;
};

constexpr Fixed ratio(int numerator, int denominator) {
    return Fixed(numerator) / denominator;
}

constexpr Fixed half(Fixed number) {
    return Fixed::fromBits(number.bits() / 2);
}

constexpr Fixed abs(Fixed number) {
    return number < 0 ? -number : number;
}

constexpr Wide sum(Wide a, Wide b) {
    if (__builtin_add_overflow(a, b, &a))
        leaveRange();
    return a;
}

/// Larger than any distance, and safe to add to one.
inline constexpr Fixed vast = 1'000'000'000;

/// The number of bits in the magnitude.
int widthOf(Wide number);
/// Rounded down. The root of a product of two numbers is a number.
Fixed rootOf(Wide square);
inline Fixed sqrt(Fixed number) {
    return rootOf(times(number, 1));
}
Fixed quotient(Wide numerator, Wide denominator);

} // namespace orrery::builtin
