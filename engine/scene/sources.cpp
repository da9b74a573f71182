#include "engine/scene/sources.h"

#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/scene/scene_builder.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace orrery {
namespace {

using Aspect = Fingerprints::Aspect;

constexpr std::size_t longestKey = 200;

/// Short enough for any JSON reader, and never zero.
std::int64_t shortDigest(const Hasher& hasher) {
    return static_cast<std::int64_t>(hasher.digest().low >> 16 | 1U);
}

Aspect partFor(char kind, std::string_view first = {}, std::string_view second = {}) {
    Hasher hasher;
    hasher.add(kind);
    hasher.addText(first);
    hasher.addText(second);
    return Aspect{shortDigest(hasher)};
}

/// Digests are saved, so this must not change with the layout of `Value` or `Key`.
void addContent(Hasher& hasher, const Value& value) {
    std::visit(
        [&]<class T>(const T& held) {
            if constexpr (std::is_same_v<T, std::string>)
                hasher.addText(held);
            else if constexpr (std::is_trivially_copyable_v<T>)
                hasher.add(componentsOf(value) + 0.0); // A file does not keep the sign of a zero.
            else
                hasher.add(held.digest());
        },
        value);
}

Hasher contentOf(const Track& track) {
    Hasher hasher;
    for (const Key& key : track.keys) {
        hasher.add(key.time + 0.0, key.ease.curve, key.ease.side, key.inTangent.value_or(Vec4(infinity)) + 0.0,
                   key.outTangent.value_or(Vec4(infinity)) + 0.0);
        addContent(hasher, key.value);
    }
    return hasher;
}

/// Hands out each key once.
class KeyPool {
public:
    std::string claim(std::string key) {
        if (key.size() > longestKey)
            key = Digest::of(std::as_bytes(std::span(key))).hex();
        std::string unique = key;
        while (!taken_.insert(unique).second)
            unique = fmt::format("{}[{}]", key, ++repeats_[key] + 1);
        return unique;
    }

private:
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, std::size_t> repeats_;
};

std::string labelOf(const Node& node) {
    return node.type == NodeType::Mob ? node.name : fmt::format("{} ({})", node.name, nameOf(node.type));
}

/// A name that occurs once is the key, which then lasts when the node gets another parent.
Result<Scene> withKeys(const Scene& scene) {
    SceneBuilder draft(scene);
    std::unordered_map<std::string, std::size_t> uses;
    scene.nodes().forEach([&](const Node& node) { uses[labelOf(node)] += scene.parentsOf(node.id).empty() ? 0 : 1; });
    KeyPool nodeKeys;
    for (const NodeId id : reachableFrom(scene, scene.roots())) {
        const std::string name = labelOf(scene.node(id));
        const auto parents = scene.parentsOf(id);
        std::string key = "/"; // The top is named after the file, which may be renamed.
        if (!parents.empty())
            key = uses[name] == 1 ? name : draft.find(parents.front())->get(attr::sourceKey) + '/' + name;
        draft.edit(id).set(attr::sourceKey, nodeKeys.claim(std::move(key)));
    }
    KeyPool materialKeys;
    scene.materials().forEach([&](const Material& material) {
        draft.edit(material.id).set(attr::sourceKey, materialKeys.claim(material.name.empty() ? "/" : material.name));
    });
    return draft.freeze();
}

} // namespace

Result<Scene> stampSources(const Scene& scene) {
    return withKeys(scene).and_then(stampDigests);
}

Result<Scene> stampDigests(const Scene& keyed) {
    const SourceKeys keys = SourceKeys::in(keyed);
    SceneBuilder draft(keyed);
    keyed.nodes().forEach(
        [&](const Node& node) { draft.edit(node.id).set(attr::sourceDigests, Fingerprints::of(node, keys).rows()); });
    keyed.materials().forEach([&](const Material& material) {
        draft.edit(material.id).set(attr::sourceDigests, Fingerprints::of(material).rows());
    });
    return draft.freeze();
}

std::vector<NodeId> importedModels(const Scene& scene) {
    std::vector<NodeId> tops;
    scene.nodes().forEach([&](const Node& node) {
        if (node.attributes.isSet(attr::sourceFile))
            tops.push_back(node.id);
    });
    return tops;
}

Path modelAround(const Scene& scene, Path path) {
    while (!path.empty() && !scene.node(path.back()).attributes.isSet(attr::sourceFile))
        path.pop_back();
    return path;
}

SourceKeys SourceKeys::in(const Scene& scene) {
    const auto keyOf = [](const Entity* entity) {
        return entity ? std::string_view(entity->get(attr::sourceKey)) : std::string_view();
    };
    return {[&scene, keyOf](NodeId id) { return keyOf(scene.find(id)); },
            [&scene, keyOf](MaterialId id) { return keyOf(scene.materials().find(id)); }};
}

Aspect Fingerprints::name() {
    return partFor('n');
}

Aspect Fingerprints::value(const AttributeInfo& attribute) {
    return partFor('v', attribute.name);
}

Aspect Fingerprints::track(const AttributeInfo& attribute) {
    return partFor('t', attribute.name);
}

Aspect Fingerprints::child(std::string_view key) {
    return partFor('c', key);
}

Aspect Fingerprints::channel(std::string_view targetKey, const AttributeInfo& attribute) {
    return partFor('a', attribute.name, targetKey);
}

Fingerprints Fingerprints::of(const Node& node, const SourceKeys& keys) {
    Fingerprints prints;
    prints.addValues(node, node.name, keys);
    for (const Track& own : node.tracks)
        if (own.clip == noNode)
            prints.add(track(*own.attribute), contentOf(own));
    for (const NodeId id : node.children)
        prints.digests_[child(keys.ofNode(id))] = 1;
    for (const auto& [target, keyed] : node.channels)
        prints.add(channel(keys.ofNode(target), *keyed.attribute), contentOf(keyed));
    return prints;
}

Fingerprints Fingerprints::of(const Material& material) {
    Fingerprints prints;
    prints.addValues(material, material.name, {});
    return prints;
}

Fingerprints Fingerprints::stampedOn(const Entity& entity) {
    Fingerprints prints;
    const Integers& numbers = entity.get(attr::sourceDigests);
    for (std::size_t index = 0; index + 1 < numbers.size(); index += 2)
        prints.digests_.emplace(Aspect{numbers[index]}, numbers[index + 1]);
    return prints;
}

std::int64_t Fingerprints::operator[](Aspect part) const {
    const auto found = digests_.find(part);
    return found == digests_.end() ? 0 : found->second;
}

bool Fingerprints::isWithin(const Fingerprints& other) const {
    return std::ranges::includes(other.digests_, digests_);
}

Integers Fingerprints::rows() const {
    std::vector<std::int64_t> numbers;
    for (const auto& [part, digest] : digests_)
        numbers.insert(numbers.end(), {numberOf(part), digest});
    return Integers(std::move(numbers));
}

void Fingerprints::add(Aspect part, const Hasher& content) {
    digests_[part] = shortDigest(content);
}

void Fingerprints::addValues(const Entity& entity, std::string_view entityName, const SourceKeys& keys) {
    Hasher text;
    text.addText(entityName);
    add(name(), text);
    for (const auto& [attribute, held] : entity.attributes.entries()) {
        if (isOfSource(*attribute))
            continue;
        Hasher content;
        if (attribute == &attr::material)
            content.addText(keys.ofMaterial(valueAs<MaterialId>(held)));
        else if (attribute->type == ValueType::NodeReference)
            content.addText(keys.ofNode(valueAs<NodeId>(held)));
        else if (attribute == &attr::skinBones)
            for (const std::int64_t bone : std::get<Integers>(held))
                content.addText(keys.ofNode(NodeId{bone}));
        else
            addContent(content, held);
        add(value(*attribute), content);
    }
}

bool isOfSource(const AttributeInfo& attribute) {
    return attribute.section == attr::sourceFile.section;
}

} // namespace orrery
