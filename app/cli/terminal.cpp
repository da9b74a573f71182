#include "app/cli/terminal.h"

namespace orrery::cli {

std::string printable(std::string_view text) {
    const auto byteAt = [&](std::size_t at) { return at < text.size() ? static_cast<unsigned char>(text[at]) : 0; };
    std::string shown;
    shown.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool isAsciiControl = (byteAt(at) < 0x20 && text[at] != '\t') || byteAt(at) == 0x7F;
        // U+0080 to U+009F, whose second byte in UTF-8 is their code.
        const bool isHighControl = byteAt(at) == 0xC2 && byteAt(at + 1) >= 0x80 && byteAt(at + 1) < 0xA0;
        if (isAsciiControl || isHighControl)
            shown += fmt::format("\\u{:04x}", byteAt(isHighControl ? ++at : at));
        else
            shown += text[at];
    }
    return shown;
}

void printLines(std::string_view text, std::FILE* stream) {
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        fmt::print(stream, "{}\n", printable(text.substr(start, end - start)));
        start = end + 1;
    }
}

void warn(std::string_view warning) {
    fmt::print(stderr, "orrery: warning: {}\n", printable(warning));
}

} // namespace orrery::cli
