#include "engine/core/portable_math.h"

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace orrery::portable {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

/// The coefficients of a Taylor series, highest power first.
template <std::size_t Count>
constexpr std::array<double, Count> inverseFactorials(int first, int stride) {
    std::array<double, Count> terms{};
    for (std::size_t term = 0; term < Count; ++term) {
        double factorial = 1;
        for (int factor = 2; factor <= first + stride * static_cast<int>(term); ++factor)
            factorial *= factor;
        terms[Count - 1 - term] = 1 / factorial;
    }
    return terms;
}

template <std::size_t Count>
double polynomial(const std::array<double, Count>& coefficients, double x) {
    double sum = coefficients[0];
#pragma GCC unroll 16
    for (std::size_t term = 1; term < Count; ++term)
        sum = sum * x + coefficients[term];
    return sum;
}

/// For a ratio from 0 to 1.
double atanDegrees(double ratio) {
    if (ratio == 1)
        return 45;
    constexpr int halvings = 3;
    for (int i = 0; i < halvings; ++i)
        ratio /= 1 + std::sqrt(1 + ratio * ratio);
    double sum = 0;
    for (int power = 17; power >= 1; power -= 2)
        sum = 1.0 / power - ratio * ratio * sum;
    return (1 << halvings) * ratio * sum / radiansPerDegree;
}

/// Each step of a series waits for the one before, so the processor can take several series in the time of one.
template <std::size_t Count>
std::array<SinCos, Count> sinCosOfEach(const std::array<double, Count>& angles) {
    using Pair = double __attribute__((vector_size(2 * sizeof(double)))); // For the sine and the cosine.
    static constexpr auto sineTerms = inverseFactorials<9>(1, 2);
    static constexpr auto cosineTerms = inverseFactorials<9>(0, 2);
    std::array<int, Count> quadrants;
    std::array<double, Count> rests;
    std::array<Pair, Count> sums;
#pragma GCC unroll 3
    for (std::size_t index = 0; index < Count; ++index) {
        const double degrees = std::abs(angles[index]) <= 360 ? angles[index] : std::fmod(angles[index], 360);
        quadrants[index] = std::isnan(degrees) ? 0 : static_cast<int>(degrees / 90 + 4.5) - 4;
        rests[index] = (degrees - 90 * quadrants[index]) * radiansPerDegree;
        sums[index] = Pair{sineTerms[0], cosineTerms[0]};
    }
#pragma GCC unroll 8
    for (std::size_t term = 1; term < sineTerms.size(); ++term)
#pragma GCC unroll 3
        for (std::size_t index = 0; index < Count; ++index)
            sums[index] = sums[index] * (-rests[index] * rests[index]) + Pair{sineTerms[term], cosineTerms[term]};

    std::array<SinCos, Count> results;
#pragma GCC unroll 3
    for (std::size_t index = 0; index < Count; ++index) {
        const double sine = rests[index] * sums[index][0];
        const double cosine = sums[index][1];
        const std::array cycle{sine, cosine, 0 - sine, -cosine}; // A branch on the quadrant is seldom foreseen.
        const auto quadrant = static_cast<std::size_t>(quadrants[index] & 3);
        results[index] = {cycle[quadrant], cycle[(quadrant + 1) % 4]};
    }
    return results;
}

} // namespace

SinCos sinCosDegrees(double degrees) {
    return sinCosOfEach<1>({degrees}).front();
}

std::array<SinCos, 3> sinCosDegrees(double first, double second, double third) {
    return sinCosOfEach<3>({first, second, third});
}

double atan2Degrees(double y, double x) {
    const double rise = std::abs(y);
    const double run = std::abs(x);
    if (rise == 0 && run == 0)
        return 0;
    if (std::isinf(rise) && std::isinf(run))
        return atan2Degrees(std::copysign(1.0, y), std::copysign(1.0, x));
    const double acute = rise <= run ? atanDegrees(rise / run) : 90 - atanDegrees(run / rise);
    const double angle = x < 0 ? 180 - acute : acute;
    return y < 0 ? -angle : angle;
}

double exp2(double power) {
    static constexpr auto terms = inverseFactorials<15>(0, 1);
    if (!(std::abs(power) < 2000))
        return power < 0 ? 0 : power * std::numeric_limits<double>::infinity();
    const double whole = std::round(power);
    return std::ldexp(polynomial(terms, (power - whole) * std::numbers::ln2), static_cast<int>(whole));
}

double log2(double number) {
    using Limits = std::numeric_limits<double>;
    if (!(number > 0 && number < Limits::infinity()))
        return number == 0 ? -Limits::infinity() : number < 0 ? Limits::quiet_NaN() : number;
    int exponent = 0;
    double mantissa = std::frexp(number, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int power = 23; power >= 1; power -= 2)
        sum = 1.0 / power + ratio * ratio * sum;
    return exponent + 2 * ratio * sum * std::numbers::log2e;
}

} // namespace orrery::portable
