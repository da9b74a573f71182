#include "engine/io/json/json_view.h"

#include <algorithm>
#include <charconv>

namespace orrery {
namespace {

template <class Integer>
std::optional<Json> integerIn(std::string_view token) {
    Integer number = 0;
    const auto [end, error] = std::from_chars(token.begin(), token.end(), number);
    return error == std::errc() && end == token.end() ? std::make_optional<Json>(number) : std::nullopt;
}

void emptyFromTheLeaves(Json& json) {
    if (json.is_structured())
        for (Json& part : json)
            emptyFromTheLeaves(part);
    json.clear();
}

} // namespace

ScratchJson::~ScratchJson() {
    emptyFromTheLeaves(json);
}

std::string JsonView::text() const {
    const std::string_view quoted = spelling();
    if (quoted.find('\\') != std::string_view::npos)
        return Json::parse(quoted).get<std::string>();
    return std::string(quoted.substr(1, quoted.size() - 2));
}

JsonView JsonView::operator[](std::string_view name) const {
    for (const Member& member : members())
        if (member.name == name)
            return member.value;
    return {};
}

std::size_t JsonView::size() const {
    std::size_t count = 0;
    for ([[maybe_unused]] const JsonView item : items())
        ++count;
    return count;
}

Json JsonView::toJson() const {
    if (isNumber()) {
        auto integer = initial() == '-' ? integerIn<std::int64_t>(spelling()) : integerIn<std::uint64_t>(spelling());
        return integer ? *std::move(integer) : Json(number());
    }
    if (isList()) {
        Json::array_t list;
        list.reserve(size());
        for (const JsonView item : items())
            list.push_back(item.toJson());
        return list;
    }
    if (isObject()) {
        Json::object_t object;
        for (const Member& member : members())
            object[member.name] = member.value.toJson();
        return object;
    }
    if (isText())
        return text();
    return isNull() ? Json() : Json(initial() == 't');
}

std::ptrdiff_t JsonView::line() const {
    return std::count(text_, text_ + token_->start, '\n') + 1;
}

tl::unexpected<Error> wrongValue(std::string_view what, std::string_view wanted, JsonView found) {
    if (found.isNull())
        return fail("{} is missing; it must be {}", what, wanted);
    return fail("{} must be {}, not {}", what, wanted, excerpt(found.toJson()));
}

} // namespace orrery
