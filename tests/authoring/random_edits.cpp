#include "tests/authoring/random_edits.h"

#include "engine/authoring/animation/keys.h"
#include "engine/authoring/create.h"
#include "engine/authoring/physics/bake.h"
#include "engine/authoring/physics/physics_edits.h"
#include "engine/authoring/structure.h"
#include "engine/authoring/transform.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/edits.h"
#include "engine/scene/joint_kinds.h"
#include "tests/authoring/fixtures.h"

namespace orrery::test {
namespace {

/// Everything that an edit might take, drawn up front because the order of a call's arguments is unspecified.
struct Arguments {
    Scene scene;
    Keying keying;
    Tableau tableau;
    std::vector<Path> paths;
    std::vector<NodeId> nodes;
    Path parent;
    std::vector<KeyRef> keys;
    KeyRef key;
    MaterialId material = noMaterial;
    Vec3 vector{0};
    std::size_t number = 0;

    Arguments(const Scene& edited, std::mt19937& random) : scene(edited), number(random()) {
        keying = {static_cast<double>(random() % 5) / 8, random() % 2 == 0};
        tableau = snapshotOf(scene, keying.time);
        const Occurrences& occurrences = tableau.timeline->occurrences();
        const auto anyPath = [&] {
            return occurrences.pathOf(occurrences.size() ? random() % occurrences.size() : noIndex);
        };
        paths.resize(1 + random() % 3);
        std::ranges::generate(paths, anyPath);
        nodes = nodesOf(paths);
        parent = random() % 4 == 0 ? Path() : anyPath();
        for (int axis = 0; axis < 3; ++axis)
            vector[axis] = static_cast<double>(random() % 8) / 2 - 1.75;
        scene.nodes().forEach([&](const Node& node) {
            for (const Track& track : node.tracks)
                for (const Key& candidate : track.keys)
                    if (random() % 3 == 0)
                        key = keys.emplace_back(node.id, track.attribute, candidate.time);
        });
        scene.materials().forEach([&](const Material& candidate) { material = candidate.id; });
    }

    template <class Enum>
    Enum choice(Enum last) const {
        return static_cast<Enum>(number % (static_cast<std::size_t>(last) + 1));
    }
};

template <class Outcome>
Result<Edited> unselected(const Result<Outcome>& outcome) {
    ORRERY_TRY(outcome);
    if constexpr (std::is_same_v<Outcome, Scene>)
        return Edited{*outcome};
    else
        return Edited{outcome->scene};
}

Result<Edited> bake(const Arguments& given, bool toKeys) {
    Played played(setSetting(given.scene, attr::duration, 0.1).value());
    ORRERY_TRY(played.simulation().await(played.playback(), 0.1));
    const SharedBodies shared = given.choice(SharedBodies::MakeUnique);
    return toKeys ? bakeToKeys(played.simulation().playback(), given.paths, shared)
                  : useAsStart(played.at(0.1), given.paths, shared);
}

/// Of the first dynamic body from a random place on, since few nodes are one.
std::size_t anyDynamicBody(const Arguments& given) {
    const Occurrences& occurrences = given.tableau.timeline->occurrences();
    for (std::size_t offset = 0; offset < occurrences.size(); ++offset)
        if (const std::size_t index = (given.number + offset) % occurrences.size();
            occurrences[index].node->isEver(BodyType::Dynamic))
            return index;
    return noIndex;
}

Result<Edited> push(const Arguments& given) {
    const std::size_t body = anyDynamicBody(given);
    return body == noIndex ? fail("nothing to push") : addPush(given.tableau, body, given.vector, given.vector);
}

Result<Edited> join(const Arguments& given) {
    std::vector<Path> bodies{given.tableau.timeline->occurrences().pathOf(anyDynamicBody(given))};
    if (given.paths.size() > 1)
        bodies.push_back(given.paths.front());
    return addJoint(given.scene, bodies, jointKinds[given.choice(jointKinds.size() - 1)]);
}

Result<Edited> addFitting(const Arguments& given) {
    constexpr std::array types{NodeType::Probe, NodeType::Terrain, NodeType::PhysicsRoot2D, NodeType::Receiver};
    return addNode(given.scene, Node("Fitting", types[given.number % types.size()]), given.parent);
}

using A = const Arguments&;

// clang-format off
const std::vector<std::pair<std::string_view, Result<Edited> (*)(A)>> kinds{
    {"add shape", [](A a) { return addNode(a.scene, newShape(a.choice(ShapeType::Plane)), a.parent); }},
    {"add light", [](A a) { return addNode(a.scene, newLight(a.choice(LightType::Ambient)), a.parent); }},
    {"add prefab", [](A a) { return insertScene(a.scene, prefab(a.choice(Prefab::Stairs)), a.parent); }},
    {"add character", [](A a) { return addNode(a.scene, newCharacter(), a.parent); }},
    {"add trigger", [](A a) { return addNode(a.scene, newTrigger(a.choice(Zone::Gravity)), a.parent); }},
    {"add fitting", addFitting},
    {"add joint", join},
    {"push", push},
    {"release", [](A a) { return unselected(releaseAt(a.scene, a.nodes, a.keying.time)); }},
    {"rename layer", [](A a) { return unselected(renameLayer(a.scene, int(a.number % 33), "Debris")); }},
    {"part layers", [](A a) { return unselected(setLayersCollide(a.scene, 0, int(a.number % 3), a.keying.autoKey)); }},
    {"paste", [](A a) {
        return extractScene(a.scene, a.paths).and_then([&](const Scene& clip) { return insertScene(a.scene, clip, a.parent); });
    }},
    {"add body", [](A a) { return unselected(addFittedBody(a.scene, a.nodes, BodyType::Dynamic)); }},
    {"remove body", [](A a) { return unselected(removeBody(a.scene, a.nodes)); }},
    {"drop onto floor", [](A a) { return dropOntoFloor(a.scene, a.paths.front()); }},
    {"duplicate", [](A a) { return duplicate(a.scene, a.paths); }},
    {"array", [](A a) { return array(a.scene, a.paths, 3, a.vector); }},
    {"group", [](A a) { return group(a.scene, a.paths); }},
    {"wrap", [](A a) { return wrapInPhysicsRoot(a.scene, a.paths); }},
    {"reparent", [](A a) {
        return reparent(a.scene, a.paths, a.parent, a.number % 4, a.keying.time);
    }},
    {"link", [](A a) { return link(a.scene, a.paths, a.parent, a.number % 4); }},
    {"unlink", [](A a) { return unlinkHere(a.scene, a.paths); }},
    {"delete", [](A a) { return deleteEverywhere(a.scene, a.paths); }},
    {"make unique", [](A a) { return makeUnique(a.scene, a.paths.front()); }},
    {"set colour", [](A a) {
        return unselected(setValues(a.scene, a.nodes, attr::color, [&](const Value&) { return abs(a.vector) / 2.0; }, a.keying));
    }},
    {"add material", [](A a) { return unselected(addMaterial(a.scene, a.nodes)); }},
    {"rename material", [](A a) { return unselected(renameMaterial(a.scene, a.material, "Oak")); }},
    {"remove material", [](A a) { return unselected(removeMaterial(a.scene, a.material)); }},
    {"translate", [](A a) { return unselected(translate(a.tableau, a.paths, a.vector, a.keying)); }},
    {"rotate", [](A a) { return unselected(rotate(a.tableau, a.paths, Vec3(1), a.vector, 200, a.keying)); }},
    {"scale", [](A a) { return unselected(scale(a.tableau, a.paths, Vec3(1), noRotation, a.vector, a.keying)); }},
    {"set pose", [](A a) { return unselected(setScenePose(a.tableau, a.paths.front(), {a.vector}, a.keying)); }},
    {"drop", [](A a) { return unselected(dropToSurface(a.tableau, a.paths, a.keying)); }},
    {"align", [](A a) { return unselected(align(a.tableau, a.paths, 0, a.choice(Edge::Max), a.keying)); }},
    {"toggle key", [](A a) { return unselected(toggleKey(a.scene, a.nodes, attr::rotation, a.keying.time)); }},
    {"remove keys", [](A a) { return unselected(removeKeys(a.scene, a.keys)); }},
    {"move keys", [](A a) { return unselected(moveKeys(a.scene, a.keys, a.vector.x)); }},
    {"paste keys", [](A a) { return unselected(pasteKeys(a.scene, copyKeys(a.scene, a.keys), 0.25, a.nodes)); }},
    {"ease", [](A a) { return unselected(setEase(a.scene, a.keys, Ease::all()[a.number % Ease::all().size()])); }},
    {"tangents", [](A a) { return unselected(setTangents(a.scene, a.key, Vec4(a.vector, 0), std::nullopt)); }},
    {"use as start", [](A a) { return bake(a, false); }},
    {"bake", [](A a) { return bake(a, true); }},
};
// clang-format on

} // namespace

std::size_t randomEditKinds() {
    return kinds.size();
}

RandomEdit randomEdit(const Scene& scene, std::mt19937& random) {
    const auto& [name, edit] = kinds[random() % kinds.size()];
    return {name, edit(Arguments(scene, random))};
}

} // namespace orrery::test
