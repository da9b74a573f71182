#include "engine/authoring/physics/physics_edits.h"

#include "engine/authoring/checks.h"
#include "engine/authoring/create.h"
#include "engine/authoring/references.h"
#include "engine/core/text.h"
#include "engine/physics/layers.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/edits.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/scene/hierarchy/recorded.h"
#include "engine/scene/layer_settings.h"

namespace orrery {
namespace {

/// To about that many digits of its largest component.
Vec3 roundedTo(int digits, const Vec3& vector) {
    double grain = 1;
    while (largest(abs(vector)) * grain < std::pow(10, digits - 1) && grain < 1e12)
        grain *= 10;
    return round(vector * grain) / grain + 0.0; // Adding zero turns -0 into 0.
}

Status checkLayer(int layer) {
    if (layer < 0 || layer >= layerCount)
        return fail("layers run from 0 to {}, so there is no layer {}", layerCount - 1, layer);
    return {};
}

void keyRelease(Node& node, double time) {
    Track& track = node.editTrack(attr::bodyType);
    const auto isKinematic = [](const Key& key) { return key.value == toValue(BodyType::Kinematic); };
    std::vector<Key>& keys = track.keys.edit();
    const auto grab = std::ranges::find_if(keys.rbegin(), keys.rend(), [&](const Key& key) {
        return isKinematic(key) && key.time < time - keyTimeTolerance;
    });
    const bool isCarried = grab != keys.rend();
    const auto first = isCarried ? grab.base() : keys.begin();
    const auto nextGrab = std::find_if(
        first, keys.end(), [&](const Key& key) { return isKinematic(key) && key.time > time + keyTimeTolerance; });
    keys.erase(first, nextGrab);
    if (!isCarried)
        track.put({0, toValue(BodyType::Kinematic)});
    track.put({time, toValue(BodyType::Dynamic)});
}

} // namespace

std::optional<double> massOf(const Moment& moment, std::size_t body) {
    const Playback& playback = *moment.playback;
    const Node& node = moment.tableau.nodeAt(body);
    if (node.get(attr::bodyDensity) == 0)
        return node.get(attr::bodyMass);
    if (const Collider* collider = moment.colliderOf(body))
        return playback.bodyDefOf(body)->massWith(*collider);
    return std::nullopt;
}

std::optional<Mat3> inertiaOf(const Moment& moment, std::size_t body) {
    const Collider* collider = moment.colliderOf(body);
    if (!collider || !moment.tableau.nodeAt(body).isSimulated())
        return std::nullopt;
    return collider->mass.inertia * moment.playback->bodyDefOf(body)->massWith(*collider);
}

Status checkPushable(const Tableau& tableau, std::size_t body) {
    const Node& node = tableau.nodeAt(body);
    if (recordedAs(tableau.timeline->scene(), node.id) == Recorded::Part)
        return fail(refusalOfRecorded(node, "it cannot be pushed"));
    if (!tableau.timeline->occurrences()[body].node->isEver(BodyType::Dynamic))
        return fail("only a dynamic body can be pushed, and \"{}\" is not one", node.name);
    if (valueAt(node, attr::bodyType, tableau.time) != BodyType::Dynamic || !tableau.appearances[body].exists)
        return fail("\"{}\" is not dynamic at this time, so it cannot be pushed", node.name);
    if (tableau.placements[body].isFlat())
        return fail("\"{}\" cannot be pushed while it has a scale of zero", node.name);
    return {};
}

Result<Edited> addPush(const Tableau& tableau, std::size_t body, const Vec3& point, const Vec3& impulse) {
    ORRERY_TRY(checkPushable(tableau, body));
    const Occurrences& occurrences = tableau.timeline->occurrences();
    const Path path = occurrences.pathOf(body);
    const Quat world = tableau.placementOf(occurrences[body].physicsRoot).pose.rotation;
    Node push("Push", NodeType::Push);
    push.set(attr::position, roundedTo(4, tableau.placements[body].toLocal({point}).origin));
    push.set(attr::pushTime, tableau.time.value_or(0));
    push.set(attr::pushImpulse,
             roundedTo(4, conjugate(world) * impulse * Vec3(1, 1, occurrences[body].isFlat ? 0 : 1)));
    push.set(attr::onlyPath, onlyPathFor(occurrences.scene(), path));
    if (const auto checked = attr::pushImpulse.validate(push.get(attr::pushImpulse)); !checked)
        return fail(checked.error());
    auto added = addNode(occurrences.scene(), std::move(push), path);
    ORRERY_TRY(added);
    const Occurrences now(added->scene);
    if (std::ranges::count_if(now.ofNode(added->selection.front().back()),
                              [&](std::size_t place) { return now.isChosen(place); }) > 1)
        return fail("a push could not tell {} from a longer path to the same node; make it unique first",
                    formatPath(occurrences.scene(), path));
    return added;
}

Result<Scene> releaseAt(const Scene& scene, std::span<const NodeId> nodes, double time) {
    if (nodes.empty())
        return fail("nothing is selected");
    ORRERY_TRY(checkNodes(scene, nodes));
    if (!(time > keyTimeTolerance))
        return fail("a body is carried up to the playhead, so move that to when it should be let go");
    std::vector<NodeId> bare(nodes.begin(), nodes.end());
    std::erase_if(bare, [&](NodeId id) { return scene.node(id).hasBody(); });
    const auto fitted = bare.empty() ? scene : addFittedBody(scene, bare, BodyType::Kinematic);
    if (!fitted && bare.size() == nodes.size())
        return fitted;
    SceneBuilder draft(fitted.value_or(scene));
    for (const NodeId id : nodes) {
        if (Node& node = draft.edit(id); node.hasBody()) {
            node.set(attr::bodyType, toValue(BodyType::Kinematic));
            keyRelease(node, time);
        }
    }
    return draft.freeze();
}

Result<Scene> renameLayer(const Scene& scene, int layer, const std::string& name) {
    ORRERY_TRY(checkLayer(layer));
    if (name.find_first_of("\r\n") != std::string::npos)
        return fail("a layer's name must be one line");
    std::vector<std::string> names = splitLines(scene.settings().get(attr::layerNames));
    for (int other = 0; other < std::ssize(names) && !name.empty(); ++other)
        if (other != layer && asciiLowerCase(names[static_cast<std::size_t>(other)]) == asciiLowerCase(name))
            return fail("layer {} is already called \"{}\"", other, name);
    names.resize(std::max<std::size_t>(names.size(), layerCount));
    names[static_cast<std::size_t>(layer)] = name;
    while (!names.empty() && names.back().empty())
        names.pop_back();
    return setSetting(scene, attr::layerNames, fmt::to_string(fmt::join(names, "\n")));
}

Result<Scene> setLayersCollide(const Scene& scene, int first, int second, bool collide) {
    ORRERY_TRY(checkLayer(first));
    ORRERY_TRY(checkLayer(second));
    LayerMatrix matrix = layerMatrixOf(scene.settings());
    matrix.ignore(first, second, !collide);
    return setSetting(scene, attr::ignoredLayerPairs, matrix.ignoredPairs());
}

} // namespace orrery
