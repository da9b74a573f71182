#include "engine/simulation/scripting.h"

#include <set>

namespace orrery {
namespace {

/// The types say which of several namesakes are in this world.
void hashNames(Hasher& hasher, const Scene& scene, std::span<const NodeId> siblings) {
    hasher.add(siblings.size());
    for (const NodeId id : siblings) {
        hasher.addText(scene.node(id).name);
        hasher.add(scene.node(id).type);
    }
}

} // namespace

std::size_t Scripting::memberAt(std::size_t occurrence) const {
    const auto found = std::ranges::lower_bound(members, occurrence, {}, &Member::occurrence);
    return found != members.end() && found->occurrence == occurrence ? static_cast<std::size_t>(found - members.begin())
                                                                     : noIndex;
}

bool Scripting::isAtOrBelow(std::size_t member, std::size_t ancestor) const {
    const std::size_t top = members[ancestor].occurrence;
    return members[member].occurrence >= top && members[member].occurrence < timeline->occurrences()[top].end;
}

void Scripting::findInputs() {
    std::set<std::string_view> texts;
    for (const std::size_t member : scripts)
        texts.insert({nodeOf(member).get(attr::scriptSource), nodeOf(member).get(attr::scriptParameters)});
    for (const AttributeInfo* attribute : attributeTable())
        if (!isAlwaysReadable(*attribute) &&
            std::ranges::any_of(texts, [&](auto text) { return text.find(attribute->name) != std::string::npos; }))
            readable.push_back(attribute);

    const Scene& scene = timeline->scene();
    Hasher hasher;
    hasher.addText(rootPath);
    if (rootPath.empty())
        hashNames(hasher, scene, scene.roots());
    for (std::size_t index = 0; index < members.size(); ++index) {
        const Member& member = members[index];
        const Node& node = nodeOf(index);
        hasher.add(member.parent, member.link, member.body, member.life, member.isForeign, node.type);
        hasher.addText(node.name);
        hashNames(hasher, scene, node.children);
        for (const AttributeInfo* attribute : readable) {
            hashValue(hasher, node.attributes.value(*attribute));
            if (const Track* track = node.track(*attribute))
                hashTrack(hasher, *track);
        }
    }
    for (const std::size_t member : scripts) {
        hasher.add(member);
        hasher.addText(nodeOf(member).get(attr::scriptSource));
        hasher.addText(nodeOf(member).get(attr::scriptParameters));
    }
    key = hasher.digest();
}

void alter(Node& node, const AttributeInfo& attribute, const Value& value) {
    std::erase_if(node.tracks, [&](const Track& track) { return track.attribute == &attribute; });
    node.set(attribute, value);
}

} // namespace orrery
