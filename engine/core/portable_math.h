#pragma once

#include <array>

/// Elementary functions built from IEEE arithmetic alone, so that they give the same bits on every machine.
/// Whatever feeds a physics world uses these instead of the platform's.
namespace orrery::portable {

struct SinCos {
    double sin = 0;
    double cos = 1;
};

/// Exact at multiples of 90 degrees.
SinCos sinCosDegrees(double degrees);
/// The same bits as three calls, sooner.
std::array<SinCos, 3> sinCosDegrees(double first, double second, double third);
double atan2Degrees(double y, double x);
double exp2(double power);
/// Exact at powers of two.
double log2(double number);

} // namespace orrery::portable
