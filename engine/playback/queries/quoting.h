#pragma once

#include <string>
#include <string_view>

namespace orrery {

/// As one argument for a POSIX shell, in quotes only if it needs them.
std::string shellWord(std::string_view text);
/// As a literal, with its quotes.
std::string luaString(std::string_view text);

} // namespace orrery
