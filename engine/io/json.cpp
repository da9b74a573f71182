#include "engine/io/json.h"

namespace orrery {
namespace {

constexpr std::size_t deepestNesting = 200;

/// Builds the usual tree, but stops at a depth that recursive code can bear.
class BoundedParser : public nlohmann::detail::json_sax_dom_parser<Json> {
public:
    explicit BoundedParser(Json& result) : json_sax_dom_parser(result, false) {}

    // NOLINTBEGIN(readability-identifier-naming): the library calls these by name.
    bool start_object(std::size_t size) { return descend() && json_sax_dom_parser::start_object(size); }
    bool start_array(std::size_t size) { return descend() && json_sax_dom_parser::start_array(size); }
    bool end_object() { return ascend() && json_sax_dom_parser::end_object(); }
    bool end_array() { return ascend() && json_sax_dom_parser::end_array(); }
    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const Json::exception& error) {
        const std::string_view text = error.what();
        const std::size_t place = text.find("line ");
        problem_ = text.substr(place != std::string_view::npos ? place : text.find("] ") + 2, 300);
        return false;
    }
    // NOLINTEND(readability-identifier-naming)

    const std::string& problem() const { return problem_; }

private:
    bool descend() {
        if (++depth_ > deepestNesting)
            problem_ = fmt::format("brackets are nested more than {} deep", deepestNesting);
        return problem_.empty();
    }

    bool ascend() { return depth_-- > 0; }

    std::size_t depth_ = 0;
    std::string problem_;
};

/// Blanks each comma that stands between a value and a closing bracket, so that errors keep their line and column.
std::string withoutTrailingCommas(std::string_view text) {
    std::string result(text);
    std::size_t comma = std::string_view::npos;
    char previous = '[';
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (text.substr(at).starts_with("//")) {
            at = std::min(text.find('\n', at), text.size());
        } else if (text.substr(at).starts_with("/*")) {
            at = std::min(text.find("*/", at + 2), text.size()) + 1;
        } else if (letter != ' ' && letter != '\t' && letter != '\r' && letter != '\n') {
            if ((letter == ']' || letter == '}') && comma != std::string_view::npos)
                result[comma] = ' ';
            comma = letter == ',' && previous != '[' && previous != '{' ? at : std::string_view::npos;
            previous = letter;
            if (letter == '"')
                while (++at < text.size() && text[at] != '"')
                    at += text[at] == '\\' ? 1 : 0;
        }
    }
    return result;
}

Result<Json> parseStrictly(std::string_view text) {
    Json result;
    BoundedParser parser(result);
    if (!Json::sax_parse(text, &parser, Json::input_format_t::json, true, true))
        return fail("{}", parser.problem());
    return result;
}

void append(std::string& text, const OrderedJson& value) {
    if (!value.is_structured()) {
        text += value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
        return;
    }
    text += value.is_array() ? '[' : '{';
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (item != value.begin())
            text += ", ";
        if (value.is_object()) {
            append(text, item.key());
            text += ": ";
        }
        append(text, *item);
    }
    text += value.is_array() ? ']' : '}';
}

} // namespace

Result<Json> parseJson(std::string_view text) {
    // Only text that needs it pays for the copy.
    auto json = parseStrictly(text);
    return json ? std::move(json) : parseStrictly(withoutTrailingCommas(text));
}

std::string excerpt(const Json& value) {
    constexpr std::size_t longest = 60;
    const std::string text = value.dump(-1, ' ', true, Json::error_handler_t::replace);
    return text.size() > longest ? fmt::format("{:.{}}...", text, longest) : text;
}

std::string compactText(const OrderedJson& value) {
    std::string text;
    append(text, value);
    return text;
}

OrderedJson jsonNumber(double number) {
    if (number == std::trunc(number) && std::abs(number) < 1e15)
        return static_cast<std::int64_t>(number);
    return number;
}

} // namespace orrery
