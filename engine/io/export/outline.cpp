#include "engine/io/export/outline.h"

#include "engine/timeline/deformation.h"

namespace orrery::exporting {
namespace {

/// The others mean nothing to other programs, and are kept only for their descendants.
bool isOfUse(const Node& node) {
    using enum NodeType;
    return node.type != Joint && node.type != Probe && node.type != Push && node.type != Morph && node.type != Clip;
}

Transform restOf(const Node& node, const Baked& baked, std::size_t occurrence) {
    const auto motion = baked.motions.find(occurrence);
    if (motion == baked.motions.end())
        return transformAt(node, std::nullopt);
    const auto& [position, rotation, scale] = motion->second;
    return {Vec3(position.values[0]), quatFromComponents(Vec4(rotation.values[0])), Vec3(scale.values[0])};
}

/// A node is hidden by scaling it to nothing, but a skin takes its size from its bones and not from its own node.
void protectSkin(Outline& outline, const Skin& skin, const Switches& shown, Omissions& omissions) {
    for (const std::size_t bone : skin.bones) {
        Switches boneShown;
        for (std::size_t index = bone; index != noIndex; index = outline[index].parent) {
            Switches& showing = outline[index].showing;
            if (showing.changes() && both(shown, showing) != shown) {
                showing = {};
                omissions.note("a node that bends a skin stays visible throughout", index);
            }
            if (showing.changes())
                boneShown = both(boneShown, showing);
        }
        if (bone != noIndex && boneShown != shown)
            omissions.note("a skinned mesh stays visible unless its bones are hidden with it", skin.occurrence);
    }
}

void keepWhatIsNeeded(Outline& outline, const Timeline& timeline) {
    const Occurrences& occurrences = timeline.occurrences();
    for (const std::size_t camera : timeline.cameras())
        outline[camera].isKept = true;
    for (const Skin& skin : timeline.skins())
        for (const std::size_t bone : skin.bones)
            if (bone != noIndex && outline[skin.occurrence].isSeen)
                outline[bone].isKept = true;
    for (std::size_t index = outline.size(); index-- > 0;) {
        Part& part = outline[index];
        part.isKept = part.isKept || (part.isSeen && isOfUse(*occurrences[index].node));
        if (part.isKept && part.parent != noIndex)
            outline[part.parent].isKept = true;
    }
}

void noteHidden(const Outline& outline, const Occurrences& occurrences, Omissions& omissions) {
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Part& part = outline[index];
        const Node& node = *occurrences[index].node;
        const bool isLost = !part.isKept || node.hasShape() || node.type == NodeType::Light;
        if (!part.isSeen && isLost && isOfUse(node) && (part.parent == noIndex || outline[part.parent].isKept))
            omissions.note("what is never visible is left out", index);
    }
}

} // namespace

Outline outlineOf(const Timeline& timeline, const Baked& baked, double until, Omissions& omissions) {
    const Occurrences& occurrences = timeline.occurrences();
    Outline outline(occurrences.size());
    std::vector<Switches> shown(occurrences.size());
    for (std::size_t index = 0; index < occurrences.size(); ++index) {
        const Node& node = *occurrences[index].node;
        const std::size_t parent = occurrences[index].parent;
        const auto scripted = baked.showing.find(index);
        const Switches own = scripted == baked.showing.end() ? showingOf(node, until) : scripted->second;
        shown[index] = parent == noIndex ? own : both(shown[parent], own);

        Part& part = outline[index];
        part = {baked.parents[index], restOf(node, baked, index), own, shown[index].isEverOn()};
        if (part.parent != parent)
            part.showing = shown[index];
        if (node.type == NodeType::Light && shown[index].changes())
            omissions.note("a light stays on throughout", index);
    }
    for (const Skin& skin : timeline.skins())
        if (outline[skin.occurrence].isSeen)
            protectSkin(outline, skin, shown[skin.occurrence], omissions);
    keepWhatIsNeeded(outline, timeline);
    noteHidden(outline, occurrences, omissions);
    return outline;
}

std::vector<std::size_t> morphsOf(const Timeline& timeline, std::size_t occurrence) {
    const Occurrences& occurrences = timeline.occurrences();
    std::vector<std::size_t> morphs;
    for (std::size_t child = occurrence + 1; child < occurrences[occurrence].end; child = occurrences[child].end)
        if (occurrences[child].node->type == NodeType::Morph && fitsItsMesh(occurrences, child))
            morphs.push_back(child);
    return morphs;
}

} // namespace orrery::exporting
