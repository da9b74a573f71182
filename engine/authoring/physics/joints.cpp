#include "engine/authoring/checks.h"
#include "engine/authoring/create.h"
#include "engine/authoring/joints/anchors.h"
#include "engine/authoring/joints/shown_scene.h"
#include "engine/authoring/physics/physics_edits.h"
#include "engine/authoring/references.h"
#include "engine/authoring/spaces.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/scene/joint_kinds.h"

namespace orrery {
namespace {

/// One or two occurrences of one world, a dynamic one first.
Result<std::vector<std::size_t>> endsOf(const Occurrences& occurrences, std::span<const Path> bodies) {
    const Scene& scene = occurrences.scene();
    if (bodies.empty() || bodies.size() > 2)
        return fail("select two bodies to join, or one to join to the world");
    std::vector<std::size_t> ends;
    for (const Path& path : bodies) {
        ORRERY_TRY(checkNodePath(scene, path));
        if (!scene.node(path.back()).collides())
            return fail("{} has no body for a joint to hold; make it dynamic or static first",
                        quotedName(scene, path.back()));
        ends.push_back(occurrences.find(path));
    }
    const WorldId first = worldAt(scene, bodies.front());
    if (const WorldId last = worldAt(scene, bodies.back()); last != first)
        return fail("a joint cannot reach from the world {} into {}", worldName(scene, first), worldName(scene, last));
    if (ends.size() == 2 && bodies.front().back() == bodies.back().back())
        return fail("both bodies are the node {}; make one unique first", quotedName(scene, bodies.front().back()));
    const auto isDynamic = [&](std::size_t end) { return occurrences[end].node->isEver(BodyType::Dynamic); };
    if (std::ranges::stable_partition(ends, isDynamic).size() == ends.size())
        return fail("a joint needs a dynamic body to hold");
    return ends;
}

/// A parent in the bodies' world from which their IDs mean these occurrences. What holds both is best, since the joint
/// is then copied and linked with them.
Result<Path> homeFor(const Occurrences& occurrences, std::span<const std::size_t> ends) {
    const auto [first, last] = std::ranges::minmax(ends);
    std::size_t common = occurrences[first].parent;
    while (common != noIndex && occurrences[common].end <= last)
        common = occurrences[common].parent;
    for (const std::size_t home : {common, occurrences[first].parent, occurrences[last].parent, first, last}) {
        const auto isMeant = [&](std::size_t end) {
            return occurrences.nearest(home, occurrences.ofNode(occurrences[end].node->id)) == end;
        };
        const std::size_t root = home == noIndex ? noIndex : occurrences[home].rootFor(occurrences[first].isFlat);
        if (root == occurrences[first].physicsRoot && std::ranges::all_of(ends, isMeant))
            return occurrences.pathOf(home);
    }
    return fail("a joint could not tell these bodies from their other paths; make one unique first");
}

} // namespace

Result<Edited> addJoint(const Scene& scene, std::span<const Path> bodies, const JointKind& kind) {
    const auto timeline = std::make_shared<const Timeline>(scene);
    const Occurrences& occurrences = timeline->occurrences();
    const auto ends = endsOf(occurrences, bodies);
    ORRERY_TRY(ends);
    const auto home = homeFor(occurrences, *ends);
    ORRERY_TRY(home);

    const Tableau start =
        timeline->at(std::max(spawnOf(occurrences, ends->front()), spawnOf(occurrences, ends->back())));
    const NewJoint made = newJointFor(kind, start, ends->front(), ends->size() == 2 ? ends->back() : noIndex);
    const ShownScene shown(*timeline);
    const Placement parent = placementOf(shown.scene(), *home, *start.time);
    const auto rounded = [](const Vec3& point) { return round(point * 1e6) / 1e6 + 0.0; };

    Node joint(std::string(kind.label), NodeType::Joint);
    joint.set(attr::position, rounded(parent.localOf({made.anchor}).position));
    joint.set(attr::rotation, rotationLike(Vec3(0), conjugate(parent.pose.rotation) * made.anchor.rotation));
    joint.set(attr::jointType, toValue(kind.type));
    joint.set(attr::jointA, numberOf(occurrences[made.a].node->id));
    if (made.b != noIndex)
        joint.set(attr::jointB, numberOf(occurrences[made.b].node->id));
    joint.set(attr::jointAttachment, rounded(made.attachment));
    return shown.restore(addNode(shown.scene(), std::move(joint), *home));
}

} // namespace orrery
