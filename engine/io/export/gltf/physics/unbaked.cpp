#include "engine/io/export/gltf/physics/unbaked.h"

#include "engine/plan/body_parts.h"
#include "engine/plan/trigger_shapes.h"
#include "engine/scene/attributes/settings.h"

namespace orrery::exporting::gltf {

Outline unbakedOutlineOf(const Tableau& start, Omissions& omissions) {
    const Timeline& timeline = *start.timeline;
    const Occurrences& occurrences = timeline.occurrences();
    const double until = timeline.scene().settings().get(attr::duration);
    const std::vector<bool> isTrigger = triggerShapes(start);
    Outline outline(occurrences.size());
    std::vector<bool> isShown(occurrences.size());
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Node& node = *occurrences[index].node;
        const std::size_t parent = occurrences[index].parent;
        isShown[index] = (parent == noIndex || isShown[parent]) && showingOf(node, until).isEverOn();
        const bool isOfUse = node.type != NodeType::Probe && node.type != NodeType::Morph &&
                             node.type != NodeType::Clip && occurrences.isChosen(index);
        outline[index] = {.parent = parent,
                          .rest = findShift(timeline.shifts(), index) ? start.localTransform(index)
                                                                      : transformAt(node, 0.0),
                          .isSeen = isShown[index] && !(isTrigger[index] && node.hasShape()),
                          .isKept = isOfUse || node.hasScript()};
        const bool collides = collidingShapeOf(timeline, index) && coveringBody(occurrences, index) != noIndex;
        if (!isShown[index] && !collides && (node.hasShape() || node.type == NodeType::Light))
            omissions.note("what is never visible is left out", index);
    }
    for (const Skin& skin : timeline.skins())
        for (const std::size_t bone : skin.bones)
            if (bone != noIndex)
                outline[bone].isKept = true;
    for (std::size_t index = outline.size(); index-- > 0;)
        if (outline[index].isKept && outline[index].parent != noIndex)
            outline[outline[index].parent].isKept = true;
    return outline;
}

Baked heldStill(const Playback& playback, const Outline& outline) {
    Baked baked;
    for (const std::size_t index : playback.timeline->actors()) {
        const BodyDef* body = playback.bodyDefOf(index);
        if (const Transform& rest = outline[index].rest; body && body->type.at(0) == BodyType::Dynamic)
            baked.motions[index] = {Curve::constant({rest.position, 0}), Curve::constant(componentsOf(rest.rotation)),
                                    Curve::constant({rest.scale, 0})};
    }
    return baked;
}

} // namespace orrery::exporting::gltf
