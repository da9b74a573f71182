#include "engine/sweep/offers.h"

#include "engine/io/settable.h"
#include "engine/playback/queries/quoting.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/script/behaviours.h"
#include "engine/sweep/variable.h"

namespace orrery {
namespace {

/// In ten steps.
Interval intervalAround(const Json& present, const Range& range, std::string_view unit, bool isWhole) {
    const double number = present.is_number() ? present.get<double>() : 0;
    const double middle = std::isfinite(number) ? roundedAtScale(number, number, 2) : 0;
    const double reach = middle != 0 ? std::abs(middle) / 2 : unit.starts_with("°") ? 45 : 1;
    const double from = roundedAtScale(std::max(middle - reach, range.min), reach, 4);
    const double to = roundedAtScale(std::min(middle + reach, range.max), reach, 4);
    if (isWhole)
        return {std::ceil(from), std::ceil(to), std::max(std::round((to - from) / 10), 1.0)};
    return {from, to, to > from ? roundedAtScale((to - from) / 10, reach, 6) : 1};
}

class VariationOffers {
public:
    explicit VariationOffers(const Scene& scene) : scene_(scene) {}

    std::vector<VariationOffer> all;

    /// `holder` is what comes before the attribute's name.
    void add(const std::string& holder, const AttributeInfo& attribute, std::string_view section) {
        const std::string name = holder + std::string(attribute.name);
        const std::string label(attribute.label);
        const auto offer = [&](const std::string& title, Variation variation) {
            all.push_back({std::string(section), title, std::move(variation)});
        };
        const auto around = [&](const std::string& part) {
            const auto settable = Settable::find(scene_, part);
            return Variation{part, intervalAround(settable ? settable->valueIn(scene_) : Json(), attribute.range,
                                                  attribute.unit, attribute.type == ValueType::Integer)};
        };
        if (attribute.type == ValueType::Number || attribute.type == ValueType::Integer)
            offer(label, around(name));
        else if (attribute.type == ValueType::Flag)
            offer(label, {name, "false, true"});
        else if (attribute.type == ValueType::Choice)
            offer(label, {name, fmt::to_string(fmt::join(attribute.choices, ", "))});
        else if (attribute.type == ValueType::Vector || attribute.type == ValueType::Rotation)
            for (std::size_t axis = 0; axis < attribute.columns; ++axis)
                offer(label + ' ' + "XYZ"[axis], around(name + '.' + "xyz"[axis]));
    }

    void addParameters(const std::string& holder, const Node& node) {
        Json parameters = outlineOf(node.get(attr::scriptSource)).parameters;
        if (const auto given = parseJson(node.get(attr::scriptParameters)); given && given->is_object())
            parameters.update(*given);
        for (const auto& [key, value] : parameters.items()) {
            const std::string name = fmt::format("{}{}.{}", holder, attr::scriptParameters.name, key);
            if (value.is_number())
                all.push_back({"Script", key, {name, intervalAround(value, {}, {}, false)}});
            else if (value.is_boolean())
                all.push_back({"Script", key, {name, "false, true"}});
        }
    }

private:
    const Scene& scene_;
};

} // namespace

std::vector<VariationOffer> variationsFor(const Scene& scene, const Path& path) {
    VariationOffers offers(scene);
    if (!path.empty()) {
        const Node& node = scene.node(path.back());
        const std::string holder = formatPath(scene, path) + ':';
        for (const AttributeInfo* attribute : attributeTable())
            if (attribute->owners.contains(node.owner()) && attribute->impact.geometry &&
                (!attribute->appliesTo || attribute->appliesTo(node)))
                offers.add(holder, *attribute, attribute->section);
        if (node.hasScript())
            offers.addParameters(holder, node);
        if (node.get(attr::material) != noMaterial)
            for (const auto* attribute : {&attr::friction, &attr::restitution})
                offers.add(holder + "material.", *attribute, "Material");
    }
    for (const AttributeInfo* attribute : attributeTable())
        if (attribute->owners.contains(Owner::Settings) && attribute->impact.geometry)
            offers.add("/:", *attribute, "Scene");
    return offers.all;
}

std::vector<MeasureOffer> measuresFor(const Scene& scene, const Path& path) {
    if (path.empty())
        return {{"Lua Expression", "lua:#Physics.Events()"}};
    std::vector<MeasureOffer> offers;
    const Node& node = scene.node(path.back());
    if (node.type == NodeType::Joint)
        offers = {{"Coordinate", "coordinate"}, {"Speed", "speed"}, {"Effort", "effort"}, {"Force", "force.length"},
                  {"Torque", "torque.length"},  {"Error", "error"}, {"Holds", "holds"}};
    else
        offers = {{"Position", "position"},     {"Position X", "position.x"}, {"Position Y", "position.y"},
                  {"Position Z", "position.z"}, {"Velocity", "velocity"},     {"Speed", "velocity.length"}};
    if (node.isEver(BodyType::Dynamic))
        offers.insert(offers.end(), {{"Contact Force", "contact_force"}, {"Asleep", "sleeping"}});
    if (node.isEver(BodyType::Character))
        offers.push_back({"Grounded", "grounded"});
    for (MeasureOffer& offer : offers)
        offer.measure = formatPath(scene, path) + ':' + offer.measure;
    offers.push_back(
        {"Lua Expression", fmt::format("lua:GameObject.Find({}):Position().y", luaString(formatPath(scene, path)))});
    return offers;
}

} // namespace orrery
