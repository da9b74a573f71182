#pragma once

#include "engine/core/result.h"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace orrery {

/// Where a value or a member's name lies in JSON text. Its first character tells its kind.
struct JsonToken {
    std::uint32_t start = 0;
    /// For a list or an object, the number of tokens that it consists of. For the rest, the number of bytes.
    std::uint32_t extent = 0;
};

enum class RepeatedKeys : std::uint8_t { Refused, Allowed };

/// Checks the syntax, and lists the tokens in the order of the text. Accepts comments and trailing commas.
/// An error names the line and column.
Result<std::vector<JsonToken>> indexJson(std::string_view text, RepeatedKeys repeats = RepeatedKeys::Refused);

/// Whether a character stands for itself between quotes, and needs no checking.
constexpr bool isPlainInJson(char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
}

/// The value of a number's token. None if it is too large for a double.
std::optional<double> jsonNumberIn(std::string_view token);

} // namespace orrery
