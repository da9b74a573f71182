#include "engine/io/json/json.h"

#include "engine/io/json/json_view.h"

#include <algorithm>
#include <array>

namespace orrery {
namespace {

/// The library's own `dump` sets up a serializer at each call, which costs more than most values do.
void appendScalar(std::string& text, const OrderedJson& value) {
    if (value.is_number_float() && std::isfinite(value.get<double>())) {
        std::array<char, 64> digits{};
        text.append(digits.begin(), nlohmann::detail::to_chars(digits.begin(), digits.end(), value.get<double>()));
    } else if (value.is_number_unsigned()) {
        text += fmt::format_int(value.get<std::uint64_t>()).c_str();
    } else if (value.is_number_integer()) {
        text += fmt::format_int(value.get<std::int64_t>()).c_str();
    } else if (value.is_string()) {
        appendQuoted(text, value.get_ref<const std::string&>());
    } else {
        text += value.dump();
    }
}

} // namespace

Result<Json> parseJson(std::string_view text) {
    return indexJson(text).map([&](const std::vector<JsonToken>& tokens) { return JsonView(text, tokens).toJson(); });
}

std::string excerpt(const Json& value) {
    constexpr std::size_t longest = 60;
    const std::string text = value.dump(-1, ' ', true, Json::error_handler_t::replace);
    return text.size() > longest ? fmt::format("{:.{}}...", text, longest) : text;
}

std::string compactText(const OrderedJson& value) {
    std::string text;
    appendCompact(text, value);
    return text;
}

void appendCompact(std::string& text, const OrderedJson& value) {
    if (!value.is_structured()) {
        appendScalar(text, value);
        return;
    }
    text += value.is_array() ? '[' : '{';
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (item != value.begin())
            text += ", ";
        if (value.is_object()) {
            appendQuoted(text, item.key());
            text += ": ";
        }
        appendCompact(text, *item);
    }
    text += value.is_array() ? ']' : '}';
}

void appendQuoted(std::string& text, std::string_view content) {
    if (std::ranges::all_of(content, isPlainInJson))
        text.append(1, '"').append(content).push_back('"');
    else
        text += OrderedJson(content).dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

OrderedJson jsonNumber(double number) {
    if (number == std::trunc(number) && std::abs(number) < 1e15)
        return static_cast<std::int64_t>(number);
    return number;
}

} // namespace orrery
