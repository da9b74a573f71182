#include "engine/scene/hierarchy/recorded.h"

#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/graph.h"

#include <algorithm>
#include <array>
#include <set>

namespace orrery {
namespace {

constexpr std::array<std::string_view, 11> recordedSections{
    "Shape", "Vehicle", "Body", "Collider", "Joint", "Axes", "Drive", "Resistance", "Physics", "Capture", "Skin"};

/// Null unless the node may be a part of a capture, and else the one that it would be a part of.
const Node* wholeOf(const Scene& scene, const Node& node) {
    const auto parents = scene.parentsOf(node.id);
    if (parents.empty() || !node.attributes.isSet(attr::sourceKey) || node.attributes.isSet(attr::sourceFile))
        return nullptr;
    const Node& parent = scene.node(parents.front());
    const bool belongs = node.attributes.isSet(attr::captureId) || node.get(attr::component) ||
                         node.get(attr::sourceKey).starts_with(parent.get(attr::sourceKey));
    return belongs ? &parent : nullptr;
}

/// Null unless the node is a captured world, or a part of one.
const Node* capturedWorldOf(const Scene& scene, const Node* node) {
    while (node && !node->isPhysicsRoot())
        node = wholeOf(scene, *node);
    return node && node->attributes.isSet(attr::captureWorld) ? node : nullptr;
}

bool isSameRecording(const Node& before, const Node& after) {
    return before.get(attr::sourceDigests) == after.get(attr::sourceDigests) &&
           before.get(attr::sourceKey) == after.get(attr::sourceKey);
}

bool differsIn(const Node& before, const Node& after, const AttributeInfo& attribute) {
    const Track* old = before.track(attribute);
    const Track* now = after.track(attribute);
    return before.attributes.value(attribute) != after.attributes.value(attribute) ||
           (old && now ? *old != *now : old != now);
}

/// A joint lets go of a body that is deleted.
Node withoutLostBodies(Node node, const Scene& after) {
    for (const auto* end : attr::jointReferences)
        if (!after.find(node.get(*end)))
            node.attributes.reset(*end);
    return node;
}

bool forksACapture(const Scene& before, const Scene& after) {
    bool forks = false;
    Scene::NodeTable::forEachDifference(before.nodes(), after.nodes(), [&](const Node* old, const Node* now) {
        forks |= old && now && old->footage && !now->footage && !now->attributes.isSet(attr::sourceFile);
    });
    return forks;
}

Status checkChildrenStay(const Scene& before, const Scene& after, const Node& parent) {
    for (const NodeId id : parent.children) {
        const Node* old = before.find(id);
        const Node* now = after.find(id);
        if (old && now && !std::ranges::equal(before.parentsOf(id), after.parentsOf(id)) &&
            capturedWorldOf(before, old) && isSameRecording(*old, *now))
            return fail(refusalOfRecorded(*old, "it keeps its place in the hierarchy"));
    }
    return {};
}

Status checkCanAct(const Scene& scene, const Node& added) {
    if (added.type == NodeType::Push)
        for (const NodeId body : scene.parentsOf(added.id))
            if (recordedAs(scene, body) == Recorded::Part)
                return fail(refusalOfRecorded(scene.node(body), "it cannot be pushed"));
    if (added.type == NodeType::Joint && recordedAs(scene, added.get(attr::jointA)) == Recorded::Part)
        return fail(refusalOfRecorded(scene.node(added.get(attr::jointA)), "no new joint can hold it"));
    return {};
}

Status checkHasNoCopies(const Scene& scene, NodeId world) {
    std::set<std::string_view> keys;
    for (const NodeId id : reachableFrom(scene, {&world, 1}))
        if (const Node& node = scene.node(id);
            capturedWorldOf(scene, &node) == &scene.node(world) && !keys.insert(node.get(attr::sourceKey)).second)
            return fail(refusalOfRecorded(scene.node(world), "nothing in it can be copied there"));
    return {};
}

} // namespace

Recorded recordedAs(const Scene& scene, NodeId id) {
    const Node* node = scene.find(id);
    if (node && node->attributes.isSet(attr::sourceFile) &&
        (node->footage || node->attributes.isSet(attr::captureLength)))
        return Recorded::Top;
    const Node* world = capturedWorldOf(scene, node);
    if (!world)
        return Recorded::No;
    return world == node ? Recorded::World : Recorded::Part;
}

bool isRecorded(Recorded kind, const AttributeInfo& attribute) {
    if (kind == Recorded::No)
        return false;
    if (&attribute == &attr::position || &attribute == &attr::rotation || &attribute == &attr::component)
        return kind == Recorded::Part;
    if (attribute.section == attr::scriptSource.section)
        return kind != Recorded::Top;
    return &attribute == &attr::scale || &attribute == &attr::spawn || &attribute == &attr::despawn ||
           std::ranges::count(recordedSections, attribute.section) > 0;
}

Status checkNotRecorded(const Scene& scene, NodeId id, const AttributeInfo& attribute) {
    if (!isRecorded(recordedAs(scene, id), attribute))
        return {};
    return fail(refusalOfRecorded(scene.node(id), fmt::format("its {} cannot be changed", attribute.name)));
}

Status checkKeepsRecorded(const Scene& scene, const Node& before, const Node& after) {
    const Recorded kind = recordedAs(scene, before.id);
    if (kind == Recorded::No || !isSameRecording(before, after))
        return {};
    for (const AttributeInfo* attribute : attributeTable())
        if (differsIn(before, after, *attribute))
            ORRERY_TRY(checkNotRecorded(scene, before.id, *attribute));
    return {};
}

Status checkKeepsRecorded(const Scene& before, const Scene& after) {
    if (forksACapture(before, after))
        return {};
    std::set<NodeId> worldsWithMore;
    const auto check = [&](const Node* old, const Node* now) -> Status {
        if (!old || !now || old->children != now->children)
            for (const Node* parent : {old, now})
                ORRERY_TRY(parent ? checkChildrenStay(before, after, *parent) : Status());
        if (old && now && recordedAs(before, old->id) != Recorded::No)
            return checkKeepsRecorded(before, withoutLostBodies(*old, after), *now);
        if (old)
            return {};
        const Node* world = capturedWorldOf(after, now);
        if (!world)
            return checkCanAct(after, *now);
        if (before.find(world->id))
            worldsWithMore.insert(world->id);
        return {};
    };
    Status status;
    Scene::NodeTable::forEachDifference(before.nodes(), after.nodes(), [&](const Node* old, const Node* now) {
        if (status)
            status = check(old, now);
    });
    ORRERY_TRY(status);
    for (const NodeId world : worldsWithMore)
        ORRERY_TRY(checkHasNoCopies(after, world));
    return {};
}

Error refusalOfRecorded(const Node& node, std::string_view deed) {
    return {fmt::format("\"{}\" is recorded, so {}; Fork Here, or orrery fork, makes an editable scene of any moment",
                        node.name, deed)};
}

} // namespace orrery
