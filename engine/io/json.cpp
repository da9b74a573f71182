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
    Json result;
    BoundedParser parser(result);
    if (!Json::sax_parse(text, &parser, Json::input_format_t::json, true, true))
        return fail("{}", parser.problem());
    return result;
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
