#include "engine/capture/nodes/draft.h"

#include "engine/scene/attributes/source.h"
#include "engine/scene/attributes/transform.h"

#include <algorithm>

namespace orrery::captured {

void setWithin(Entity& entity, const Attribute<double>& attribute, double value) {
    if (!std::isnan(value))
        entity.set(attribute, std::clamp(value, attribute.range.min, attribute.range.max) + 0.0);
}

void setWithin(Entity& entity, const Attribute<Vec3>& attribute, const Vec3& value) {
    if (!any(isnan(value)))
        entity.set(attribute, clamp(value, attribute.range.min, attribute.range.max) + 0.0);
}

void setPose(Node& node, const Pose& pose) {
    setWithin(node, attr::position, pose.position);
    if (pose.rotation != noRotation)
        node.set(attr::rotation, pose.rotation);
}

void putStepKey(Node& node, const AttributeInfo& attribute, double time, const Value& value) {
    const Track* track = node.track(attribute);
    const Value earlier = track ? track->keys.back().value : node.attributes.value(attribute);
    if (value == earlier)
        return;
    const Ease held{Ease::Curve::Step};
    if (!track)
        node.editTrack(attribute).put({0, earlier, held});
    node.editTrack(attribute).put({time, value, held});
}

Draft::Draft(Node top) {
    top.set(attr::sourceKey, std::string("/"));
    top_ = builder_.add(std::move(top));
}

NodeId Draft::add(Node node, NodeId parent, std::size_t number) {
    while (!names_.emplace(parent, node.name).second)
        node.name += fmt::format(" {}", number);
    constexpr std::size_t longestKey = 200;
    const std::string key =
        fmt::format("{}{}:{}/", builder_.find(parent)->get(attr::sourceKey), node.name.size(), node.name);
    node.set(attr::sourceKey, key.size() > longestKey ? Digest::of(std::as_bytes(std::span(key))).hex() : key);
    return builder_.add(std::move(node), parent);
}

NodeId Draft::folder(const std::string& name, NodeId parent) {
    const auto [entry, isNew] = folders_.try_emplace({parent, name}, parent);
    if (isNew && !name.empty())
        entry->second = add(Node(name), parent, folders_.size());
    return entry->second;
}

MaterialId Draft::material(const std::string& name) {
    const auto [entry, isNew] = materials_.try_emplace(name);
    if (isNew) {
        Material material;
        material.name = name;
        material.set(attr::sourceKey, name);
        entry->second = builder_.add(std::move(material));
    }
    return entry->second;
}

} // namespace orrery::captured
