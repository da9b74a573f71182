#include "engine/playback/queries/quoting.h"

#include <fmt/format.h>

namespace orrery {

std::string shellWord(std::string_view text) {
    constexpr std::string_view plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+.,/:";
    if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos)
        return std::string(text);
    std::string escaped;
    for (const char letter : text) {
        if (letter == '\'')
            escaped.append(R"('\')"); // Out of the quotes, an escaped one, and in again with the letter itself.
        escaped.push_back(letter);
    }
    return fmt::format("'{}'", escaped);
}

std::string luaString(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (letter == '"' || letter == '\\')
            escaped.push_back('\\');
        const auto code = static_cast<unsigned char>(letter);
        escaped += code < ' ' ? fmt::format("\\{:03}", code) : std::string(1, letter);
    }
    return fmt::format("\"{}\"", escaped);
}

} // namespace orrery
