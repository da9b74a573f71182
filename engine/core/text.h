#pragma once

#include "engine/core/math.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

/// At most `decimals` places, without trailing zeros, the same in every locale.
std::string formatNumber(double number, int decimals = 4);
std::string formatVector(const Vec3& vector, int decimals = 4);
/// "1 body", "2 bodies".
std::string formatCount(std::size_t count, std::string_view singular, std::string_view plural);

/// A finite number that fills the text, spaces aside.
std::optional<double> parseNumber(std::string_view text);
std::optional<std::vector<double>> parseNumbers(std::string_view text, char separator);

/// None for an empty text.
std::vector<std::string> splitLines(std::string_view text);
std::string asciiLowerCase(std::string_view text);

} // namespace orrery
