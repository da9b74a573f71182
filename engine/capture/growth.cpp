#include "engine/capture/growth.h"

#include "engine/authoring/reimport/reimport.h"
#include "engine/authoring/reimport/source_match.h"
#include "engine/capture/capture_scene.h"
#include "engine/capture/stand_ins.h"
#include "engine/footage/footage.h"
#include "engine/io/model_source.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/hierarchy/recorded.h"
#include "engine/scene/scene_builder.h"
#include "engine/scene/sources.h"

namespace orrery {
namespace {

/// As the file's doing, which a later merge will not take for the user's.
void setAsRecorded(Node& node, const AttributeInfo& attribute, const Value& value) {
    Node alone;
    alone.set(attribute, value);
    const Fingerprints::Aspect aspect = Fingerprints::value(attribute);
    Fingerprints stamped = Fingerprints::stampedOn(node);
    stamped.forget(aspect);
    const Integers others = stamped.rows();
    std::vector<std::int64_t> rows(others.begin(), others.end());
    if (const std::int64_t digest = Fingerprints::of(alone, {})[aspect]; digest != 0)
        rows.insert(rows.end(), {numberOf(aspect), digest});
    node.set(attribute, value);
    node.set(attr::sourceDigests, Integers(std::move(rows)));
    node.set(attr::sourceDigests, Fingerprints::stampedOn(node).rows()); // In their order.
}

double durationFor(double length) {
    return std::clamp(length, attr::duration.range.min, attr::duration.range.max);
}

bool endsWithCapture(const Scene& scene, NodeId top) {
    return scene.settings().get(attr::duration) == durationFor(scene.node(top).get(attr::captureLength));
}

void fitDuration(SceneBuilder& draft, const Scene& before, NodeId top, double length) {
    const double duration = before.settings().get(attr::duration);
    const bool outgrows = length > std::max(duration, before.node(top).get(attr::captureLength));
    draft.settings().set(attr::duration, outgrows || endsWithCapture(before, top) ? durationFor(length) : duration);
}

/// What has left the file, and stays for the user's work on it, must neither show nor pass for another body.
void retireAbsent(SceneBuilder& draft, const Scene& merged, NodeId top, const Scene& fresh) {
    std::unordered_set<std::string_view> keys;
    fresh.nodes().forEach([&](const Node& node) { keys.insert(node.get(attr::sourceKey)); });
    for (const NodeId id : partsOfModel(merged, top)) {
        if (keys.contains(merged.node(id).get(attr::sourceKey)) || recordedAs(merged, id) == Recorded::No)
            continue;
        setAsRecorded(draft.edit(id), attr::despawn, merged.node(id).get(attr::spawn));
        if (merged.node(id).attributes.isSet(attr::captureId))
            setAsRecorded(draft.edit(id), attr::captureId, static_cast<std::int64_t>(attr::captureId.range.max));
    }
}

Result<Scene> mergeCapture(const Scene& scene, NodeId top, const Scene& fresh, Warnings& warnings) {
    const auto merged = reimport(scene, top, fresh, warnings);
    ORRERY_TRY(merged);
    SceneBuilder draft(*merged);
    retireAbsent(draft, *merged, top, fresh);
    fitDuration(draft, scene, top, merged->node(top).get(attr::captureLength));
    if (endsWithCapture(scene, top) && !scene.node(top).attributes.isSet(attr::captureLength))
        for (const AttributeInfo* setting : std::to_array<const AttributeInfo*>({&attr::fps, &attr::layerNames}))
            draft.settings().set(*setting, fresh.settings().attributes.value(*setting));
    return draft.freeze().and_then([&](const Scene& grown) { return hideNewShapesUnderStandIns(scene, grown); });
}

bool isAheadOf(const Node& top, const Footage& footage) {
    return footage.ending == Footage::Ending::Unread && footage.length() < top.get(attr::captureLength);
}

bool hasNodesFor(const Node& top, const Footage& footage) {
    const auto castOf = &captured::WorldFootage::cast;
    return top.footage && top.footage->length() == top.get(attr::captureLength) &&
           std::ranges::equal(top.footage->worlds, footage.worlds, {}, castOf, castOf);
}

bool haveOtherFootage(const Node* one, const Node* other) {
    return one && other && one->footage && other->footage && one->footage != other->footage;
}

} // namespace

Result<Scene> withFootage(const Scene& scene, NodeId top, const std::shared_ptr<const Footage>& footage,
                          Warnings& warnings) {
    const bool waits = isAheadOf(scene.node(top), *footage);
    if (!waits && !hasNodesFor(scene.node(top), *footage))
        return sceneOfCapture(footage).and_then(
            [&](const Scene& fresh) { return mergeCapture(scene, top, fresh, warnings); });
    SceneBuilder draft(scene);
    draft.edit(top).footage = footage;
    if (!waits) {
        setAsRecorded(draft.edit(top), attr::captureLength, footage->length());
        fitDuration(draft, scene, top, footage->length());
    }
    return draft.freeze();
}

Result<Scene> updateFromSource(const Scene& scene, NodeId top, const Scene& fresh, Warnings& warnings) {
    const auto footage = fresh.roots().empty() ? nullptr : fresh.node(fresh.roots().front()).footage;
    if (!footage || !scene.find(top))
        return reimport(scene, top, fresh, warnings);
    return isAheadOf(scene.node(top), *footage) ? withFootage(scene, top, footage, warnings)
                                                : mergeCapture(scene, top, fresh, warnings);
}

Scene withFootageOf(const Scene& scene, const Scene& later) {
    Scene result = scene;
    Warnings told; // When `later` was made.
    Scene::NodeTable::forEachDifference(scene.nodes(), later.nodes(), [&](const Node* old, const Node* now) {
        if (haveOtherFootage(old, now) && ModelSource::of(*old) == ModelSource::of(*now) && result.find(old->id))
            result = withFootage(result, old->id, now->footage, told).value_or(result);
    });
    return result;
}

std::optional<double> grownSince(const Scene& before, const Scene& now) {
    std::optional<double> since;
    bool onlyGrows = true;
    Scene::NodeTable::forEachDifference(before.nodes(), now.nodes(), [&](const Node* old, const Node* node) {
        onlyGrows &= node != nullptr;
        if (!haveOtherFootage(old, node))
            return;
        onlyGrows &=
            old->footage->reader == node->footage->reader && old->footage->bytesRead <= node->footage->bytesRead;
        since = std::min(since.value_or(infinity), old->footage->length());
        for (const auto& world : node->footage->worlds)
            if (const auto earlier = old->footage->world(world->info().id); !earlier)
                since = 0;
            else if (earlier->length() != world->length())
                since = std::min(*since, earlier->length());
    });
    return onlyGrows ? since : std::nullopt;
}

} // namespace orrery
