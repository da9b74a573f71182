#include "engine/inspection/field.h"

#include "engine/core/text.h"
#include "engine/inspection/inspection_json.h"
#include "engine/scene/hierarchy/paths.h"

namespace orrery {
namespace {

/// What follows the key and its dot. Nothing unless the name starts with that whole key.
std::optional<std::string_view> nameAfter(std::string_view key, std::string_view name) {
    if (!name.starts_with(key) || (name.size() > key.size() && name[key.size()] != '.'))
        return std::nullopt;
    return name.substr(std::min(key.size() + 1, name.size()));
}

std::string keysOf(const OrderedJson& object) {
    std::vector<std::string> keys;
    for (const auto& item : object.items())
        keys.push_back(item.key());
    return fmt::to_string(fmt::join(keys, ", "));
}

Result<OrderedJson> partOfVector(const OrderedJson& vector, std::string_view name) {
    for (const std::string_view letters : {"xyzw", "rgb"})
        if (name.size() == 1 && letters.find(name) < vector.size())
            return vector[letters.find(name)];
    if (name != "length")
        return fail("there is no \"{}\"; there are {} and length", name,
                    fmt::join(std::string_view("xyzw").substr(0, vector.size()), ", "));
    double squares = 0;
    for (const OrderedJson& component : vector)
        squares += component.get<double>() * component.get<double>();
    return jsonNumber(std::sqrt(squares));
}

/// Every part of null is null.
Result<OrderedJson> partOf(const OrderedJson& whole, std::string_view name) {
    if (name.empty() || whole.is_null())
        return whole;
    if (whole.is_object()) {
        std::optional<std::string> longest; // The names of attributes have dots of their own.
        for (const auto& item : whole.items())
            if (nameAfter(item.key(), name) && item.key().size() >= longest.value_or("").size())
                longest = item.key();
        if (!longest)
            return fail("there is no \"{}\"; there are {}", name, keysOf(whole));
        return partOf(whole[*longest], *nameAfter(*longest, name));
    }
    if (!whole.is_array())
        return fail("a single value has no \"{}\"", name);
    if (name == "count")
        return OrderedJson(whole.size());
    const std::string_view head = name.substr(0, name.find('.'));
    if (const auto place = parseNumber(head); place && *place >= 1)
        return *place > static_cast<double>(whole.size())
                   ? OrderedJson()
                   : partOf(whole[static_cast<std::size_t>(*place) - 1], *nameAfter(head, name));
    if (!whole.empty() && std::all_of(whole.begin(), whole.end(), std::mem_fn(&OrderedJson::is_number)))
        return partOfVector(whole, name);
    return fail("there is no \"{}\"; a list has count, and entries from 1", name);
}

/// With each part that a report on such an owner can have, as far as that is known before it is made.
OrderedJson blankReport(Owner owner) {
    Inspection report{.contacts = std::vector<NamedContact>(1)};
    report.extent.bounds = {Vec3(0), Vec3(0)};
    for (const AttributeInfo* attribute : attributeTable())
        if (attribute->owners.contains(owner))
            report.attributes.push_back({attribute, attribute->fallback, Source::Authored});
    return toJson(report);
}

} // namespace

Result<InspectedField> InspectedField::find(const Scene& scene, std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos || colon + 1 == text.size())
        return fail("it is not PATH:FIELD");
    const auto path = parsePath(scene, text.substr(0, colon));
    ORRERY_TRY(path);
    const std::string name(text.substr(colon + 1));
    const OrderedJson blank = blankReport(path->empty() ? Owner::Settings : scene.node(path->back()).owner());
    if (!blank.contains(name.substr(0, name.find('.'))) && partOf(blank["attributes"], name))
        return InspectedField{*path, "attributes." + name};
    ORRERY_TRY(partOf(blank, name));
    return InspectedField{*path, name};
}

Result<OrderedJson> InspectedField::read(const Moment& moment) const {
    const std::size_t occurrence = moment.playback->occurrences().find(path);
    ORRERY_TRY(checkWorldsOf(*moment.playback, occurrence, *moment.tableau.time));
    ContactReader contacts(occurrence);
    auto report = inspectionOf(moment, path, needsContacts() ? &contacts : nullptr);
    ORRERY_TRY(report);
    if (!name.starts_with("attributes") && !name.starts_with("sources"))
        report->attributes.clear(); // A mesh would take longer to write than to simulate.
    return partOf(toJson(*report), name);
}

} // namespace orrery
