#include "engine/io/importer/gltf/physics/fields.h"

#include "engine/io/value_json.h"

#include <algorithm>

namespace orrery::gltf {
namespace {

bool isNumberIn(const Json& value, const Range& range = {}) {
    return value.is_number() && value.get<double>() >= range.min && value.get<double>() <= range.max;
}

bool isIndexBelow(const Json& value, std::size_t count) {
    return value.is_number_integer() && isNumberIn(value, {0, static_cast<double>(count) - 1});
}

bool hasOnly(const Json& list, const auto& fits) {
    return list.is_array() && std::all_of(list.begin(), list.end(), fits);
}

bool isVectorOf(const Json& value, std::size_t length) {
    return hasOnly(value, [](const Json& item) { return isNumberIn(item); }) && value.size() == length;
}

} // namespace

std::string Fields::placeOf(std::string_view key) const {
    return fmt::format("{}{}{}", place_, place_.empty() ? "" : ".", key);
}

void Fields::warn(std::string_view problem) const {
    draft_->warn(fmt::format("{} {}", place_, problem));
}

const Json* Fields::find(const std::string& key, std::string_view wanted,
                         const std::function<bool(const Json&)>& fits) const {
    if (!has(key))
        return nullptr;
    const Json& value = (*object_)[key];
    if (fits(value))
        return &value;
    draft_->warn(fmt::format("{} is left out: it must be {}, not {}", placeOf(key), wanted, excerpt(value)));
    return nullptr;
}

Fields Fields::object(const std::string& key) const {
    return {find(key, "an object", std::mem_fn(&Json::is_object)), placeOf(key), *draft_};
}

std::vector<Fields> Fields::objects(const std::string& key) const {
    std::vector<Fields> all;
    const auto fits = [](const Json& value) { return hasOnly(value, std::mem_fn(&Json::is_object)); };
    if (const Json* list = find(key, "a list of objects", fits))
        for (const Json& item : *list)
            all.emplace_back(&item, fmt::format("{}[{}]", placeOf(key), all.size()), *draft_);
    return all;
}

std::optional<double> Fields::number(const std::string& key, const Range& range) const {
    // Programs write the largest float for what has no bound.
    const auto fits = [&](const Json& value) { return isNumberIn(value, {range.min == 0 ? 0 : -infinity, infinity}); };
    const Json* value = find(key, range.min == 0 ? "a number from 0" : "a number", fits);
    return value ? std::optional(std::clamp(value->get<double>(), range.min, range.max)) : std::nullopt;
}

std::optional<int> Fields::index(const std::string& key, std::size_t count) const {
    if (has(key) && (*object_)[key] == -1)
        return std::nullopt;
    const Json* value = find(key, fmt::format("an index below {}", count),
                             [&](const Json& given) { return isIndexBelow(given, count); });
    return value ? std::optional(value->get<int>()) : std::nullopt;
}

std::vector<int> Fields::indices(const std::string& key, std::size_t count) const {
    const Json* list = find(key, fmt::format("a list of indices below {}", count), [&](const Json& value) {
        return hasOnly(value, [&](const Json& item) { return isIndexBelow(item, count); });
    });
    return list ? list->get<std::vector<int>>() : std::vector<int>();
}

bool Fields::flag(const std::string& key) const {
    const Json* value = find(key, "true or false", std::mem_fn(&Json::is_boolean));
    return value && value->get<bool>();
}

std::string Fields::text(const std::string& key) const {
    const Json* value = find(key, "text", std::mem_fn(&Json::is_string));
    return value ? cleanName(value->get<std::string>()) : "";
}

std::optional<std::set<std::string>> Fields::names(const std::string& key) const {
    const Json* list =
        find(key, "a list of names", [](const Json& value) { return hasOnly(value, std::mem_fn(&Json::is_string)); });
    if (!list)
        return std::nullopt;
    std::set<std::string> all;
    for (const Json& item : *list)
        all.insert(cleanName(item.get<std::string>(), "Unnamed"));
    return all;
}

std::optional<Vec3> Fields::vector(const std::string& key) const {
    const Json* list = find(key, "a list of 3 numbers", [](const Json& value) { return isVectorOf(value, 3); });
    return list ? std::optional(Vec3(numbersFromJson(*list).value().first)) : std::nullopt;
}

Quat Fields::rotation(const std::string& key) const {
    const Json* list = find(key, "a list of 4 numbers", [](const Json& value) { return isVectorOf(value, 4); });
    return list ? normalize(quatFromComponents(numbersFromJson(*list).value().first)) : noRotation;
}

} // namespace orrery::gltf
