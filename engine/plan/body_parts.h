#pragma once

#include "engine/geometry/collider.h"
#include "engine/timeline/poser.h"

/// A body's collider covers its own shape and those of its descendants, down to another body or a physics root.
namespace orrery {

inline bool endsParts(const Node& node) {
    return node.collides() || node.isPhysicsRoot();
}

/// Visits the covered descendants, parents first.
template <class Visit>
void forEachPart(const Occurrences& occurrences, std::size_t body, const Visit& visit) {
    if (occurrences[body].node->type == NodeType::Terrain)
        return;
    for (std::size_t part = body + 1; part < occurrences[body].end;) {
        if (endsParts(*occurrences[part].node))
            part = occurrences[part].end;
        else
            visit(part++);
    }
}

/// The shape that an occurrence adds to a collider, or null.
const Surface* collidingShapeOf(const Timeline& timeline, std::size_t occurrence);
bool collidesAsHull(const Node& node);

/// From `body.inertia`.
std::optional<Mat3> statedInertiaOf(const Node& body);

/// The body that covers an occurrence, or `noIndex`.
std::size_t coveringBody(const Occurrences& occurrences, std::size_t occurrence);

/// With the parts, skins and morphs as they are at `time`, and without the body's scale.
ColliderRecipe colliderRecipe(Poser& poser, std::size_t body, double time);
ColliderRecipe colliderRecipe(const Timeline& timeline, std::size_t body, double time);

} // namespace orrery
