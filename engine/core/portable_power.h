#pragma once

namespace orrery::portable {

/// As `std::pow`, with the same bits on every machine. It is the nearest double in all but about one case in a million.
double pow(double base, double exponent);

} // namespace orrery::portable
