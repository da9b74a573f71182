#include "engine/io/settable.h"

#include "engine/core/text.h"
#include "engine/io/value_json.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/edits.h"
#include "engine/scene/hierarchy/path_step.h"
#include "engine/scene/hierarchy/paths.h"

namespace orrery {
namespace {

bool opensBracket(std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t\n");
    return start != std::string_view::npos && (text[start] == '{' || text[start] == '[');
}

std::string attributeNames(Owner owner) {
    std::vector<std::string_view> names;
    for (const AttributeInfo* attribute : attributeTable())
        if (attribute->owners.contains(owner))
            names.push_back(attribute->name);
    return fmt::to_string(fmt::join(names, ", "));
}

bool hasComponents(const AttributeInfo& attribute) {
    return attribute.type == ValueType::Vector || attribute.type == ValueType::Color ||
           attribute.type == ValueType::Rotation;
}

/// By `/NAME` or `#ID`.
Result<MaterialId> findMaterial(const Scene& scene, std::string_view text) {
    constexpr std::size_t mostListed = 8;
    std::string_view rest = text.substr(1);
    const auto step = takeStep(rest);
    ORRERY_TRY(step);
    std::optional<MaterialId> found;
    std::size_t namesakes = 0;
    std::vector<std::string> listed;
    scene.materials().forEach([&](const Material& material) {
        const std::string id = fmt::format("#{}", numberOf(material.id));
        if (text.starts_with('#') ? text == id : material.name == step->name && ++namesakes == step->ordinal)
            found = material.id;
        if (listed.size() < mostListed)
            listed.push_back("material" + (material.name.empty() ? id : '/' + stepFor(material.name, 1)));
    });
    if (found && rest.empty())
        return *found;
    if (listed.empty())
        return fail("the scene has no materials");
    return fail("there is no material{}; the scene has {}{}", text, fmt::join(listed, ", "),
                scene.materials().size() > mostListed ? ", ..." : "");
}

Result<Settable> withAttribute(Settable settable, Owner owner, std::string_view name) {
    settable.attribute = findAttribute(owner, name);
    if (settable.attribute)
        return settable;
    const std::size_t dot = name.rfind('.');
    const std::string_view part = name.substr(dot + 1);
    settable.attribute = findAttribute(owner, name.substr(0, dot));
    if (settable.attribute && settable.attribute->type == ValueType::Json && !part.empty()) {
        settable.member = part;
        return settable;
    }
    if (!settable.attribute || !hasComponents(*settable.attribute))
        return fail("there is no attribute \"{}\" here; there are {}", name, attributeNames(owner));
    const std::string_view letters = std::string_view(settable.attribute->type == ValueType::Color ? "rgb" : "xyz")
                                         .substr(0, settable.attribute->columns);
    if (part.size() != 1 || letters.find(part) == std::string_view::npos)
        return fail("{} has the components {}", settable.attribute->name, fmt::join(letters, ", "));
    settable.component = static_cast<int>(letters.find(part));
    return settable;
}

/// Null if it is not in the scene.
const Entity* holderOf(const Settable& settable, const Scene& scene) {
    if (settable.node)
        return scene.find(*settable.node);
    if (settable.material)
        return scene.materials().find(*settable.material);
    return &scene.settings();
}

/// A rotation is given as Euler angles.
Json wholeValueOf(const Settable& settable, const Scene& scene) {
    const AttributeInfo& attribute = *settable.attribute;
    const Track* track = settable.node ? scene.node(*settable.node).track(attribute) : nullptr;
    const Value value = track ? track->keys.front().value : holderOf(settable, scene)->attributes.value(attribute);
    const auto* rotation = std::get_if<Quat>(&value);
    return Json(valueToJson(attribute, rotation ? Value(eulerFromQuat(*rotation)) : value));
}

Result<Json> withPartReplaced(const Settable& settable, const Scene& scene, const Json& part) {
    if (!settable.component && settable.member.empty())
        return part;
    Json whole = wholeValueOf(settable, scene);
    if (settable.component && !part.is_number())
        return fail("a component of {} must be a number, not {}", settable.attribute->name, excerpt(part));
    if (settable.component)
        whole[static_cast<std::size_t>(*settable.component)] = part;
    else if (!whole.is_object() && !whole.is_null())
        return fail("{} is {}, which has no members", settable.attribute->name, excerpt(whole));
    else if (!part.is_null())
        whole[settable.member] = part;
    else if (whole.is_object())
        whole.erase(settable.member);
    return whole;
}

} // namespace

Result<Settable> Settable::find(const Scene& scene, std::string_view name) {
    constexpr std::string_view ofMaterial = "material";
    const std::size_t colon = name.rfind(':');
    if (colon == std::string_view::npos)
        return fail("it is not PATH:ATTRIBUTE");
    const std::string_view holder = name.substr(0, colon);
    const std::string_view attribute = name.substr(colon + 1);
    if (holder.starts_with("material/") || holder.starts_with("material#"))
        return findMaterial(scene, holder.substr(ofMaterial.size())).and_then([&](MaterialId material) {
            return withAttribute({.material = material}, Owner::Material, attribute);
        });

    const auto path = parsePath(scene, holder);
    ORRERY_TRY(path);
    if (path->empty())
        return withAttribute({}, Owner::Settings, attribute);
    const Node& node = scene.node(path->back());
    if (!attribute.starts_with("material."))
        return withAttribute({.node = node.id}, node.owner(), attribute);
    const MaterialId material = node.get(attr::material);
    if (material == noMaterial)
        return fail("{} has no material; its own collider.friction and collider.restitution need none", holder);
    return withAttribute({.material = material}, Owner::Material, attribute.substr(ofMaterial.size() + 1));
}

bool Settable::isCompound() const {
    return !component && (hasComponents(*attribute) || attribute->isBulk() || attribute->type == ValueType::NodePath ||
                          attribute->type == ValueType::TextList);
}

bool Settable::overlaps(const Settable& other) const {
    return node == other.node && material == other.material && attribute == other.attribute &&
           (!component || !other.component || component == other.component) &&
           (member.empty() || other.member.empty() || member == other.member);
}

Json Settable::valueIn(const Scene& scene) const {
    Json whole = wholeValueOf(*this, scene);
    if (component)
        return whole[static_cast<std::size_t>(*component)];
    if (member.empty())
        return whole;
    return whole.is_object() ? whole[member] : Json();
}

Result<Scene> Settable::setIn(const Scene& scene, const Json& value) const {
    if (!holderOf(*this, scene))
        return fail("its {} is no longer in the scene", node ? "node" : "material");
    const auto whole = withPartReplaced(*this, scene, value).and_then([&](const Json& json) {
        return valueFromJson(*attribute, json);
    });
    ORRERY_TRY(whole);
    if (material)
        return setAttribute(scene, *material, *attribute, *whole);
    if (!node)
        return setSetting(scene, *attribute, *whole);
    const auto unkeyed = scene.node(*node).track(*attribute) ? setTrack(scene, *node, *attribute, {}) : scene;
    return unkeyed.and_then([&](const Scene& plain) { return setAttribute(plain, *node, *attribute, *whole); });
}

Result<Json> readLooseValue(std::string_view text, ValueType type) {
    const bool wantsText = type == ValueType::Text;
    if (auto json = parseJson(text); wantsText ? json && json->is_string() : json || opensBracket(text))
        return json;
    if (const auto numbers = parseNumbers(text, ','); numbers && !wantsText)
        return numbers->size() == 1 ? Json(numbers->front()) : Json(*numbers);
    return Json::parse(compactText(std::string(text)));
}

std::size_t findAssignment(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); i += text[i] == '\\' ? 2 : 1)
        if (text[i] == '=')
            return i;
    return std::string_view::npos;
}

} // namespace orrery
