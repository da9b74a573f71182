#include "engine/physics/backends/builtin/math/fixed.h"

#include <algorithm>
#include <bit>

namespace orrery::builtin {
namespace {

/// Roots are worked out with 62 bits after the point.
constexpr int fineBits = 62;
constexpr Wide fineOne = Wide{1} << fineBits;

Wide fineProduct(Wide a, Wide b) {
    return a * b >> fineBits;
}

std::uint64_t highHalf(std::uint64_t a, std::uint64_t b) {
    return static_cast<std::uint64_t>(__uint128_t{a} * b >> 64);
}

/// Of a number from 1 to 4, by Newton's steps from a straight line. Four are good for 44 bits.
std::uint64_t fineInverseRoot(std::uint64_t number, int steps) {
    constexpr auto one = static_cast<std::uint64_t>(fineOne);
    std::uint64_t guess = one / 15 * 16 - number / 13 * 2;
    for (int step = 0; step < steps; ++step)
        guess = highHalf(guess, 3 * one - 16 * highHalf(highHalf(number, guess), guess)) * 2;
    return guess;
}

} // namespace

void leaveRange() {
    throw OutOfRange();
}

int widthOf(Wide number) {
    const auto magnitude = number < 0 ? 0 - static_cast<__uint128_t>(number) : static_cast<__uint128_t>(number);
    const auto high = static_cast<std::uint64_t>(magnitude >> 64);
    return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(static_cast<std::uint64_t>(magnitude));
}

Fixed rootOf(Wide square) {
    if (square <= 0)
        return 0;
    const int halfWidth = (widthOf(square) + 1) / 2;
    if (halfWidth > 62)
        leaveRange();
    const auto top = static_cast<std::uint64_t>(square << (126 - 2 * halfWidth) >> 62);
    auto root =
        static_cast<std::int64_t>(fineProduct(top, fineInverseRoot(top, halfWidth > 45 ? 5 : 4)) >> (63 - halfWidth));
    while (Wide{root} * root > square)
        --root;
    while (Wide{root + 1} * (root + 1) <= square)
        ++root;
    return Fixed::fromBits(root);
}

Fixed quotient(Wide numerator, Wide denominator) {
    const int excess = std::max(widthOf(numerator) + Fixed::fractionBits - 126, 0);
    if (denominator >> excess == 0)
        leaveRange();
    return Fixed::fromBits((numerator >> excess << Fixed::fractionBits) / (denominator >> excess));
}

} // namespace orrery::builtin
