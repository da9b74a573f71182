#include "engine/core/text.h"

#include <fmt/format.h>

#include <charconv>

namespace orrery {

std::string formatNumber(double number, int decimals) {
    std::string text = fmt::format("{:.{}f}", number, decimals);
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.back() == '.')
            text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

std::string formatVector(const Vec3& vector, int decimals) {
    return fmt::format("{}, {}, {}", formatNumber(vector.x, decimals), formatNumber(vector.y, decimals),
                       formatNumber(vector.z, decimals));
}

std::string formatCount(std::size_t count, std::string_view singular, std::string_view plural) {
    return fmt::format("{} {}", count, count == 1 ? singular : plural);
}

std::optional<double> parseNumber(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('+'))
        text.remove_prefix(1);
    while (text.ends_with(' '))
        text.remove_suffix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end() || !std::isfinite(number))
        return std::nullopt;
    return number;
}

std::optional<std::vector<double>> parseNumbers(std::string_view text, char separator) {
    std::vector<double> numbers;
    while (true) {
        const std::size_t end = text.find(separator);
        const auto number = parseNumber(text.substr(0, end));
        if (!number)
            return std::nullopt;
        numbers.push_back(*number);
        if (end == std::string_view::npos)
            return numbers;
        text.remove_prefix(end + 1);
    }
}

std::vector<std::string> splitLines(std::string_view text) {
    std::vector<std::string> lines;
    for (std::size_t start = 0; !text.empty() && start <= text.size(); start += lines.back().size() + 1)
        lines.emplace_back(text.substr(start, text.find('\n', start) - start));
    return lines;
}

std::string asciiLowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

} // namespace orrery
