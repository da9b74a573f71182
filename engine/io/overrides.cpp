#include "engine/io/overrides.h"

#include "engine/core/text.h"
#include "engine/io/value_json.h"
#include "engine/scene/edits.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/scene/hierarchy/recorded.h"

namespace orrery {
namespace {

std::size_t findUnescaped(std::string_view text, char wanted) {
    for (std::size_t i = 0; i < text.size(); i += text[i] == '\\' ? 2 : 1)
        if (text[i] == wanted)
            return i;
    return std::string_view::npos;
}

bool opensBracket(std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t\n");
    return start != std::string_view::npos && (text[start] == '{' || text[start] == '[');
}

Result<Json> looseJson(std::string_view text, bool wantsText) {
    if (auto json = parseJson(text); wantsText ? json && json->is_string() : json || opensBracket(text))
        return json;
    if (const auto numbers = parseNumbers(text, ','); numbers && !wantsText)
        return numbers->size() == 1 ? Json(numbers->front()) : Json(*numbers);
    return Json::parse(compactText(std::string(text)));
}

std::string attributeNames(Owner owner) {
    std::vector<std::string_view> names;
    for (const AttributeInfo* attribute : attributeTable())
        if (attribute->owners.contains(owner))
            names.push_back(attribute->name);
    return fmt::to_string(fmt::join(names, ", "));
}

Result<Scene> assign(const Scene& scene, const Path& path, std::string_view name, std::string_view text) {
    if (name == "name" && !path.empty())
        return rename(scene, path.back(), looseJson(text, true)->get<std::string>());
    const Owner owner = path.empty() ? Owner::Settings : scene.node(path.back()).owner();
    const AttributeInfo* attribute = findAttribute(owner, name);
    if (!attribute)
        return fail("there is no attribute \"{}\" here; there are {}", name, attributeNames(owner));
    const auto value = looseJson(text, attribute->type == ValueType::Text).and_then([&](const Json& json) {
        return valueFromJson(*attribute, json);
    });
    ORRERY_TRY(value);
    if (path.empty())
        return setSetting(scene, *attribute, *value);
    // Keys would hide the new value at every time.
    return setTrack(scene, path.back(), *attribute, {}).and_then([&](const Scene& unkeyed) {
        return setAttribute(unkeyed, path.back(), *attribute, *value);
    });
}

} // namespace

Result<Scene> applyOverride(const Scene& scene, std::string_view assignment) {
    const std::size_t equals = findUnescaped(assignment, '=');
    const std::size_t colon = assignment.rfind(':', equals);
    if (equals == std::string_view::npos || colon == std::string_view::npos)
        return fail("\"{}\" is not PATH:ATTRIBUTE=VALUE", assignment);
    auto changed = parsePath(scene, assignment.substr(0, colon)).and_then([&](const Path& path) {
        return assign(scene, path, assignment.substr(colon + 1, equals - colon - 1), assignment.substr(equals + 1));
    });
    if (changed)
        changed = checkKeepsRecorded(scene, *changed).and_then([&] { return changed; });
    if (!changed)
        return fail("cannot set {}: {}", assignment.substr(0, equals), changed.error().message);
    return changed;
}

Result<Scene> applyOverrides(const Scene& scene, std::span<const std::string> assignments) {
    Result<Scene> changed = scene;
    for (const std::string& assignment : assignments)
        changed = changed.and_then([&](const Scene& current) { return applyOverride(current, assignment); });
    return changed;
}

} // namespace orrery
