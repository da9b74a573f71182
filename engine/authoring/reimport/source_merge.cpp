#include "engine/authoring/reimport/source_merge.h"

#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/optics.h"

#include <algorithm>
#include <array>
#include <iterator>

namespace orrery {
namespace {

/// The lists of a mesh only fit each other, so they always follow the file together.
bool isMeshData(const AttributeInfo& attribute) {
    return attribute.isBulk() && (attribute.name.starts_with("shape.") || attribute.name.starts_with("skin."));
}

/// In table order.
std::vector<const AttributeInfo*> setOnEither(const Entity& one, const Entity& other) {
    std::vector<const AttributeInfo*> attributes;
    for (const AttributeInfo* attribute : attributeTable())
        if (one.attributes.isSet(*attribute) || other.attributes.isSet(*attribute))
            attributes.push_back(attribute);
    return attributes;
}

const Track* ownTrack(const Node& node, const AttributeInfo& attribute) {
    const Track* track = node.track(attribute);
    return track && track->clip == noNode ? track : nullptr;
}

struct Merge {
    Fingerprints imported;
    Fingerprints current;
    Fingerprints inFile;
    Conflicts conflicts;

    bool follows(Fingerprints::Aspect part, std::string_view name) {
        if (inFile[part] == imported[part] || inFile[part] == current[part])
            return false;
        if (current[part] != imported[part] && std::ranges::count(conflicts, name) == 0)
            conflicts.push_back(name);
        return current[part] == imported[part];
    }

    /// An import's exposure suits the file's intensity, and would change how bright the user's own looks.
    bool hasOwnIntensity() const {
        return std::ranges::any_of(
            std::array{Fingerprints::value(attr::lightIntensity), Fingerprints::track(attr::lightIntensity)},
            [&](Fingerprints::Aspect part) {
                return current[part] != imported[part] && current[part] != inFile[part];
            });
    }

    void mergeValues(Entity& ours, const Entity& theirs) {
        const auto attributes = setOnEither(ours, theirs);
        const bool hasNewMesh = std::ranges::any_of(attributes, [&](const AttributeInfo* attribute) {
            const auto part = Fingerprints::value(*attribute);
            return isMeshData(*attribute) && inFile[part] != imported[part];
        });
        for (const AttributeInfo* attribute : attributes) {
            if (attribute == &attr::clipPlays || (attribute == &attr::lightExposure && hasOwnIntensity()))
                continue;
            if (isOfSource(*attribute) ||
                (isMeshData(*attribute) ? hasNewMesh : follows(Fingerprints::value(*attribute), attribute->name)))
                ours.set(*attribute, theirs.attributes.value(*attribute));
        }
    }

    void mergeTracks(Node& ours, const Node& theirs) {
        for (const AttributeInfo* attribute : attributeTable()) {
            const Track* track = ownTrack(theirs, *attribute);
            if ((track || ownTrack(ours, *attribute)) && follows(Fingerprints::track(*attribute), "keys"))
                ours.editTrack(*attribute) = track ? *track : Track{attribute};
        }
    }

    void mergeChannels(Node& ours, const Node& theirs, const SourceKeys& keys) {
        const auto isTaken = [&](const Channel& channel) {
            return follows(Fingerprints::channel(keys.ofNode(channel.target), *channel.track.attribute), "keys");
        };
        std::erase_if(ours.channels, isTaken);
        std::ranges::copy_if(theirs.channels, std::back_inserter(ours.channels), isTaken);
    }
};

} // namespace

Conflicts mergeNode(Node& ours, const Node& theirs, const SourceKeys& keys) {
    Merge merge{Fingerprints::stampedOn(ours), Fingerprints::of(ours, keys), Fingerprints::of(theirs, keys)};
    if (!ours.attributes.isSet(attr::sourceFile) && merge.follows(Fingerprints::name(), "name"))
        ours.name = theirs.name;
    ours.footage = theirs.footage;
    merge.mergeValues(ours, theirs);
    merge.mergeTracks(ours, theirs);
    merge.mergeChannels(ours, theirs, keys);
    return merge.conflicts;
}

Conflicts mergeMaterial(Material& ours, const Material& theirs) {
    Merge merge{Fingerprints::stampedOn(ours), Fingerprints::of(ours), Fingerprints::of(theirs)};
    if (!theirs.name.empty() && merge.follows(Fingerprints::name(), "name"))
        ours.name = theirs.name;
    merge.mergeValues(ours, theirs);
    return merge.conflicts;
}

} // namespace orrery
