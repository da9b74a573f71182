#include "engine/physics/backends/builtin/math/fixed.h"

#include <algorithm>
#include <bit>

namespace orrery::builtin {
namespace {

/// The series below keep 62 bits after the point.
constexpr int fineBits = 62;
constexpr Wide fineOne = Wide{1} << fineBits;
constexpr Wide fineHalfPi = 7'244'019'458'077'122'842;

Wide fineProduct(Wide a, Wide b) {
    return a * b >> fineBits;
}

Fixed fromFine(Wide number) {
    return Fixed::rounded(number << 2);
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

SinCos sinCos(Fixed radians) {
    const Wide angle = Wide{radians.bits()} << (fineBits - Fixed::fractionBits);
    const Wide quadrant = (angle + (angle < 0 ? -fineHalfPi : fineHalfPi) / 2) / fineHalfPi;
    const Wide rest = angle - quadrant * fineHalfPi;
    const Wide square = fineProduct(rest, rest);
    Wide sine = fineOne;
    Wide cosine = fineOne;
    for (std::int64_t power = 14; power > 0; power -= 2) {
        sine = fineOne - static_cast<std::int64_t>(fineProduct(square, sine)) / (power * (power + 1));
        cosine = fineOne - static_cast<std::int64_t>(fineProduct(square, cosine)) / (power * (power - 1));
    }
    const SinCos near{fromFine(fineProduct(rest, sine)), fromFine(cosine)};
    switch (static_cast<int>(quadrant & 3)) {
    case 0: return near;
    case 1: return {near.cos, -near.sin};
    case 2: return {-near.sin, -near.cos};
    default: return {-near.cos, near.sin};
    }
}

Fixed atan2(Fixed y, Fixed x) {
    const Wide rise = std::min(abs(y), abs(x)).bits();
    const Wide run = std::max(abs(y), abs(x)).bits();
    if (run == 0)
        return 0;
    // Past the tangent of an eighth of a half turn, the series goes back from the diagonal instead.
    const bool isSteep = 12 * rise > 5 * run;
    const Wide slope = isSteep ? ((rise - run) << fineBits) / (rise + run) : (rise << fineBits) / run;
    const Wide square = fineProduct(slope, slope);
    Wide series = 0;
    for (std::int64_t power = 29; power > 0; power -= 2)
        series = static_cast<std::int64_t>(fineOne) / power - fineProduct(square, series);
    Wide angle = fineProduct(slope, series) + (isSteep ? fineHalfPi / 2 : 0);
    angle = abs(y) > abs(x) ? fineHalfPi - angle : angle;
    angle = x < 0 ? 2 * fineHalfPi - angle : angle;
    return fromFine(y < 0 ? -angle : angle);
}

} // namespace orrery::builtin
