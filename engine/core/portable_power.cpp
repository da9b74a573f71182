#include "engine/core/portable_power.h"

#include "engine/core/portable_math.h"

#include <array>
#include <cmath>
#include <numbers>

namespace orrery::portable {
namespace {

/// The sum of two doubles, which has twice the digits of one. IEEE 754 fixes the result of `std::fma` as that of `*`.
struct Wide {
    double high = 0;
    double low = 0;
};

constexpr Wide ln2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr double powerOutOfRange = 800; // Of e. The result is 0 or infinity.

Wide exactSum(double a, double b) {
    const double sum = a + b;
    const double fromB = sum - a;
    return {sum, (a - (sum - fromB)) + (b - fromB)};
}

Wide operator+(const Wide& a, const Wide& b) {
    const Wide sum = exactSum(a.high, b.high);
    return exactSum(sum.high, sum.low + (a.low + b.low));
}

Wide operator*(const Wide& a, const Wide& b) {
    const double product = a.high * b.high;
    return exactSum(product, std::fma(a.high, b.high, -product) + (a.high * b.low + a.low * b.high));
}

Wide operator/(double a, const Wide& b) {
    const double quotient = a / b.high;
    return exactSum(quotient, (std::fma(-quotient, b.high, a) - quotient * b.low) / b.high);
}

constexpr std::size_t seriesLength = 19;
using Series = std::array<Wide, seriesLength>; // Lowest power first.

/// Only the first terms are large enough to need all the digits.
Wide sumOf(const Series& series, const Wide& x) {
    constexpr std::size_t wideTerms = 7;
    Wide sum;
    for (std::size_t term = seriesLength; term-- > 0;)
        sum = term < wideTerms ? sum * x + series[term] : Wide{sum.high * x.high + series[term].high};
    return sum;
}

Wide logarithm(double number) {
    static const Series areaTangent = [] {
        Series series;
        for (std::size_t term = 0; term < seriesLength; ++term)
            series[term] = 2 / Wide{static_cast<double>(2 * term + 1)};
        return series;
    }();
    int exponent = 0;
    double mantissa = std::frexp(number, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    const Wide ratio = (mantissa - 1) / exactSum(mantissa, 1);
    return ln2 * Wide{static_cast<double>(exponent)} + ratio * sumOf(areaTangent, ratio * ratio);
}

double exponential(const Wide& power) {
    static const Series inverseFactorials = [] {
        Series series;
        double factorial = 1;
        for (std::size_t term = 0; term < seriesLength; factorial *= static_cast<double>(++term))
            series[term] = 1 / Wide{factorial};
        return series;
    }();
    const double doublings = std::round(power.high / ln2.high);
    return std::ldexp(sumOf(inverseFactorials, power + ln2 * Wide{-doublings}).high, static_cast<int>(doublings));
}

/// It rounds a result that lies halfway between two doubles, such as 10^23, as the numeral is rounded.
double wholePower(double base, unsigned exponent) {
    int doublings = 0;
    Wide square{std::frexp(base, &doublings)};
    Wide product{1};
    for (unsigned bits = exponent; bits != 0; bits /= 2, square = square * square)
        if (bits % 2 != 0)
            product = product * square;
    return std::ldexp(product.high, doublings * static_cast<int>(exponent));
}

bool isPositiveAndFinite(double number) {
    return number > 0 && std::isfinite(number);
}

double powerOfPositive(double base, double exponent) {
    if (exponent == 0.5)
        return std::sqrt(base);
    if (exponent >= 0 && exponent <= 64 && exponent == std::floor(exponent))
        return wholePower(base, static_cast<unsigned>(exponent));
    if (base == 1)
        return 1;
    const Wide logOfBase = logarithm(base);
    const double rough = logOfBase.high * exponent;
    return std::abs(rough) < powerOutOfRange ? exponential(logOfBase * Wide{exponent}) : exp(rough);
}

} // namespace

double pow(double base, double exponent) {
    const bool isWhole = exponent == std::floor(exponent);
    if (base == 0 || !std::isfinite(base) || !std::isfinite(exponent) || (base < 0 && !isWhole))
        return std::pow(base, exponent); // The C standard fixes each of these as 0, 1, infinity or NaN.
    const double size = powerOfPositive(std::abs(base), exponent);
    return base < 0 && std::fmod(exponent, 2) != 0 ? -size : size;
}

double exp(double power) {
    return std::abs(power) < powerOutOfRange ? exponential({power}) : std::exp(power);
}

double log(double number) {
    return isPositiveAndFinite(number) ? logarithm(number).high : log2(number); // That is then infinite or NaN too.
}

double log(double number, double base) {
    if (!isPositiveAndFinite(number) || !isPositiveAndFinite(base) || number == 1 || base == 1)
        return log(number) / log(base);
    return (logarithm(number) * (1 / logarithm(base))).high;
}

} // namespace orrery::portable
