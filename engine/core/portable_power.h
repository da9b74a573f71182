#pragma once

/// As in the C library, with the same bits on every machine. Each result is the nearest double, or rarely the next.
namespace orrery::portable {

double pow(double base, double exponent);
double exp(double power);
double log(double number);
/// Exact for a whole power of 2 or 10, so that counting digits works.
double log(double number, double base);

} // namespace orrery::portable
