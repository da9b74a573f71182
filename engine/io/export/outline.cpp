#include "engine/io/export/outline.h"

#include "engine/io/export/placed_meshes.h"
#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/body.h"

#include <ranges>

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

/// A shape is hidden by its node's scale, which its descendants share.
void showWhileSolid(Outline& outline, const Occurrences& occurrences, std::size_t index, const Switches& solid,
                    Omissions& omissions) {
    OutlineEntry& part = outline[index];
    if (!part.isSeen || !occurrences[index].node->hasShape())
        return;
    const auto isPart = [&](std::size_t below) {
        const Node& node = *occurrences[below].node;
        return !endsParts(node) && node.type != NodeType::Camera && node.type != NodeType::Light;
    };
    if (!solid.isEverOn()) {
        part.isSeen = false;
        part.isTrigger = true;
        omissions.note(triggerOmission, index);
    } else if (std::ranges::all_of(std::views::iota(index + 1, occurrences[index].end), isPart)) {
        part.showing = both(part.showing, solid);
        part.isSeen = part.showing.isEverOn();
    } else {
        omissions.note("a shape with other bodies, cameras or lights below it stays visible while it is a trigger",
                       index);
    }
}

void leaveOutTriggers(Outline& outline, const Timeline& timeline, const Baked& baked, Omissions& omissions) {
    const Occurrences& occurrences = timeline.occurrences();
    for (const std::size_t body : timeline.actors()) {
        const Node& node = *occurrences[body].node;
        const auto scripted = baked.solid.find(body);
        const Switches solid =
            scripted == baked.solid.end() ? Switches{!node.get(attr::colliderTrigger)} : scripted->second;
        if (!node.hasBody() || solid == Switches())
            continue;
        const auto leaveOut = [&](std::size_t index) { showWhileSolid(outline, occurrences, index, solid, omissions); };
        leaveOut(body);
        forEachPart(occurrences, body, leaveOut);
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
        OutlineEntry& part = outline[index];
        part.isKept = part.isKept || part.isTrigger || (part.isSeen && isOfUse(*occurrences[index].node));
        if (part.isKept && part.parent != noIndex)
            outline[part.parent].isKept = true;
    }
}

void noteHidden(const Outline& outline, const Occurrences& occurrences, Omissions& omissions) {
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const OutlineEntry& part = outline[index];
        const Node& node = *occurrences[index].node;
        const bool isLost = !part.isKept || node.hasShape() || node.type == NodeType::Light;
        if (!part.isSeen && !part.isTrigger && isLost && isOfUse(node) &&
            (part.parent == noIndex || outline[part.parent].isKept))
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

        OutlineEntry& part = outline[index];
        part = {baked.parents[index], restOf(node, baked, index), own, shown[index].isEverOn()};
        if (part.parent != parent)
            part.showing = shown[index];
        if (node.type == NodeType::Light && shown[index].changes())
            omissions.note("a light stays on throughout", index);
    }
    leaveOutTriggers(outline, timeline, baked, omissions);
    for (const Skin& skin : timeline.skins())
        if (outline[skin.occurrence].isSeen)
            protectSkin(outline, skin, shown[skin.occurrence], omissions);
    keepWhatIsNeeded(outline, timeline);
    noteHidden(outline, occurrences, omissions);
    return outline;
}

} // namespace orrery::exporting
