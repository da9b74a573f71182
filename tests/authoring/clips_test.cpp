#include "engine/authoring/animation/clip_edits.h"
#include "engine/authoring/animation/keys.h"
#include "engine/authoring/create.h"
#include "engine/authoring/physics/bake.h"
#include "engine/authoring/structure.h"
#include "engine/io/scene_format.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/clips.h"
#include "engine/scene/diff.h"
#include "engine/scene/edits.h"
#include "engine/scene/scene_builder.h"
#include "tests/authoring/fixtures.h"
#include "tests/script/authored.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

/// Walk and Run both move the leg along X; Wag moves the tail. The coat bends with both.
const std::string dogNodes = R"(
    {"id": 1, "name": "Dog", "children": [2, 3, 4, 5, 6, 7]},
    {"id": 2, "name": "Leg"}, {"id": 3, "name": "Tail"},
    {"id": 4, "name": "Coat", "shape": {"type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]],
                                       "triangles": [[0, 1, 2]]},
     "skin": {"bones": [2, 3], "binds": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]],
              "indices": [[0, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0]], "weights": [[1, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0]]}},
    {"id": 5, "name": "Walk", "type": "clip", "clip": {"plays": true}, "channels": [{"node": 2, "attribute": "position",
     "keys": [{"time": 0, "value": [0, 0, 0]}, {"time": 2, "value": [2, 0, 0]}]}]},
    {"id": 6, "name": "Run", "type": "clip", "channels": [{"node": 2, "attribute": "position",
     "keys": [{"time": 0, "value": [0, 0, 0], "ease": "cubic", "out_tangent": [30, 0, 0]}, {"time": 1, "value": [8, 0, 0]}]}]},
    {"id": 7, "name": "Wag", "type": "clip", "clip": {"plays": true}, "channels": [{"node": 3, "attribute": "position",
     "keys": [{"time": 0.1, "value": [0, 0, 0]}, {"time": 0.7, "value": [1, 0, 0]}]}]},
    {"id": 8, "name": "Hill", "position": [10, 0, 0], "scale": [2, 2, 2]})";

double xOf(const Scene& scene, std::string_view path, double time) {
    return placementIn(scene, path, time).pose.position.x;
}

std::string playing(const Scene& scene) {
    std::vector<std::string> names;
    for (const NodeId id : scene.clips())
        if (scene.node(id).get(attr::clipPlays))
            names.push_back(scene.node(id).name);
    return fmt::to_string(fmt::join(names, " "));
}

bool survivesSaving(const Scene& scene) {
    const Scene loaded = must(readScene(writeScene(scene))).scene;
    return diff(scene, loaded).isEmpty() && std::ranges::equal(scene.clips(), loaded.clips());
}

Integers idsOf(const Scene& scene, std::initializer_list<std::string_view> paths) {
    std::vector<std::int64_t> ids;
    for (const std::string_view path : paths)
        ids.push_back(numberOf(idIn(scene, path)));
    return Integers(std::move(ids));
}

} // namespace

class ClipsTest : public QObject {
    Q_OBJECT
    const Scene dog_ = sceneOf(dogNodes, R"("settings": {"duration": 5})");

private slots:
    void turningOneOnTurnsItsRivalsOff() {
        QCOMPARE(xOf(dog_, "/Dog/Leg", 1), 1.0);
        const Scene running = with(dog_, "/Dog/Run:clip.plays=true");
        QCOMPARE(playing(running), "Run Wag");
        QCOMPARE(xOf(running, "/Dog/Leg", 1), 8.0);
        QCOMPARE(&nodeIn(running, "/Dog/Tail"), &nodeIn(dog_, "/Dog/Tail"));
        QVERIFY(survivesSaving(running));
        QVERIFY(nodeIn(with(running, "/Dog/Run:clip.plays=false"), "/Dog/Leg").tracks.empty());

        Authored script(dog_);
        QCOMPARE(script.run(R"(GameObject.Find("/Dog/Run"):Set("clip.plays", true)
                               GameObject.Find("/Dog/Walk"):Set("clip.plays", true)
                               print(GameObject.Find("/Dog/Run"):Get("clip.plays")))"),
                 "false");
        const Scene late = with(dog_, "/Dog/Run:clip.offset=9");
        QCOMPARE(must(setClipPlaying(late, idIn(late, "/Dog/Run"), true)).settings().get(attr::duration), 10.0);
    }

    void retimingKeepsTheCurveAndLoopsRepeatIt() {
        const Scene running = with(dog_, "/Dog/Run:clip.plays=true");
        const Scene slow = must(stretchClip(with(running, "/Dog/Run:clip.offset=1"), idIn(running, "/Dog/Run"), 5));
        QCOMPARE(nodeIn(slow, "/Dog/Run").get(attr::clipSpeed), 0.25);
        VERIFY_NEAR(xOf(slow, "/Dog/Leg", 2), xOf(running, "/Dog/Leg", 0.25), 1e-12);
        QCOMPARE(xOf(slow, "/Dog/Leg", 10), 8.0);
        const Scene looped = with(slow, "/Dog/Run:clip.loops=true");
        VERIFY_NEAR(xOf(looped, "/Dog/Leg", 10), xOf(running, "/Dog/Leg", 0.25), 1e-12);
        QCOMPARE(adjacentKeyTime(looped, std::array{idIn(looped, "/Dog/Leg")}, 10, true), 13.0);
        QCOMPARE(adjacentKeyTime(looped, std::array{idIn(looped, "/Dog/Leg")}, 10, false), 9.0);
        QVERIFY(survivesSaving(looped));
    }

    void editsOfPlayedKeysGoIntoTheClip() {
        const Scene retimed = with(with(dog_, "/Dog/Wag:clip.offset=1.1"), "/Dog/Wag:clip.speed=3");
        const NodeId tail = idIn(dog_, "/Dog/Tail");
        const Scene keyed =
            must(insertKeys(retimed, {&tail, 1}, std::array<const AttributeInfo*, 1>{&attr::position}, 1.2)).scene;
        const KeyList& keys = nodeIn(keyed, "/Dog/Wag").channels.front().track.keys;
        QCOMPARE(keys.size(), 3U);
        QVERIFY(keys[0].time == 0.1 && keys[2].time == 0.7);
        VERIFY_NEAR(keys[1].time, 0.3, 1e-12);
        QVERIFY(survivesSaving(keyed));

        const Scene cleared = must(setTrack(keyed, tail, attr::position, {}));
        QVERIFY(nodeIn(cleared, "/Dog/Wag").channels.empty() && cleared.node(tail).tracks.empty());
    }

    void aNodesOwnKeysComeFirstUntilTheyGo() {
        const NodeId leg = idIn(dog_, "/Dog/Leg");
        const Scene stopped = with(dog_, "/Dog/Walk:clip.plays=false");
        const Scene own =
            with(must(setTrack(stopped, leg, attr::position, {{0, Vec3(-1, 0, 0)}})), "/Dog/Walk:clip.plays=true");
        QCOMPARE(xOf(own, "/Dog/Leg", 1), -1.0);
        QVERIFY(survivesSaving(own));
        QCOMPARE(xOf(must(setTrack(own, leg, attr::position, {})), "/Dog/Leg", 1), 1.0);

        const Scene heavy = with(with(dog_, "/Dog/Leg:shape.type=box"), "/Dog/Leg:body.type=dynamic");
        Played played(heavy);
        played.at(5);
        const Scene baked =
            must(bakeToKeys(played.simulation().playback(), pathsIn(heavy, {"/Dog"}), SharedBodies::Refuse)).scene;
        QVERIFY(placementIn(baked, "/Dog/Leg", 4).pose.position.y < -70);
        QVERIFY(nodeIn(baked, "/Dog/Walk") == nodeIn(dog_, "/Dog/Walk"));
    }

    void deletingLetsGo() {
        const Scene lame = must(deleteEverywhere(dog_, pathsIn(dog_, {"/Dog/Leg"}))).scene;
        QVERIFY(nodeIn(lame, "/Dog/Run").channels.empty());
        QCOMPARE(nodeIn(lame, "/Dog/Coat").get(attr::skinBones), Integers({-1, 3}));
        QVERIFY(survivesSaving(lame));
        const Scene still = must(deleteEverywhere(dog_, pathsIn(dog_, {"/Dog/Walk"}))).scene;
        QVERIFY(nodeIn(still, "/Dog/Leg").tracks.empty() && survivesSaving(still));
    }

    void badChannelsAreRefused() {
        const auto withChannel = [&](NodeId holder, const AttributeInfo& attribute) {
            SceneBuilder draft(dog_);
            draft.edit(holder).channels.push_back({NodeId{2}, {&attribute, {{0, attribute.fallback}}}});
            return draft.freeze();
        };
        VERIFY_FAILS(withChannel(NodeId{5}, attr::position), "two channels for position");
        VERIFY_FAILS(withChannel(NodeId{5}, attr::cameraFov), "camera.fov cannot be keyed");
        VERIFY_FAILS(withChannel(NodeId{3}, attr::position), "only a clip");
    }

    void aCopyOfAModelHasClipsAndBonesOfItsOwn() {
        const auto top = pathsIn(dog_, {"/Dog"});
        for (const Scene& pair :
             {must(duplicate(dog_, top)).scene, must(insertScene(dog_, must(extractScene(dog_, top)), {})).scene}) {
            const Scene switched = with(pair, "/Dog 2/Run:clip.plays=true");
            QCOMPARE(xOf(switched, "/Dog/Leg", 1), 1.0);
            QCOMPARE(xOf(switched, "/Dog 2/Leg", 1), 8.0);
            QCOMPARE(nodeIn(pair, "/Dog 2/Coat").get(attr::skinBones), idsOf(pair, {"/Dog 2/Leg", "/Dog 2/Tail"}));
            QVERIFY(survivesSaving(switched));
        }
        QCOMPARE(playing(must(duplicate(dog_, pathsIn(dog_, {"/Dog/Walk"}))).scene), "Walk Wag");
    }

    void aCopyOfAPartStaysAnimated() {
        const auto leg = pathsIn(dog_, {"/Dog/Leg"});
        const Scene more = must(array(dog_, leg, 2, Vec3(100, 0, 0))).scene;
        QCOMPARE(xOf(more, "/Dog/Leg 2", 1), 101.0);
        QCOMPARE(xOf(with(more, "/Dog/Run:clip.plays=true"), "/Dog/Leg 2", 1), 108.0);

        const Scene alone = must(extractScene(with(dog_, "/Dog/Walk:clip.loops=true"), leg));
        VERIFY_NEAR(xOf(alone, "/Leg", 4.5), 0.5, 1e-5);
        QVERIFY(survivesSaving(alone));
    }

    void reparentingCarriesEveryClip() {
        const Scene moved = must(reparent(dog_, pathsIn(dog_, {"/Dog/Leg"}), pathIn(dog_, "/Hill"))).scene;
        VERIFY_NEAR(xOf(moved, "/Hill/Leg", 1), 1, 1e-12);
        VERIFY_NEAR(xOf(with(moved, "/Dog/Run:clip.plays=true"), "/Hill/Leg", 0.3),
                    xOf(with(dog_, "/Dog/Run:clip.plays=true"), "/Dog/Leg", 0.3), 1e-12);
    }

    void aBoneMadeUniqueKeepsItsSkinAndClips() {
        const Scene grouped = must(group(dog_, pathsIn(dog_, {"/Dog"}))).scene;
        const Scene linked = must(link(grouped, pathsIn(grouped, {"/Group/Dog"}), pathIn(grouped, "/Hill"))).scene;
        const Scene unique = must(makeUnique(linked, pathIn(linked, "/Hill/Dog/Leg"))).scene;
        QVERIFY(idIn(unique, "/Hill/Dog/Leg") != idIn(unique, "/Group/Dog/Leg"));
        QCOMPARE(xOf(unique, "/Hill/Dog/Leg", 1), 12.0);
        QCOMPARE(nodeIn(unique, "/Hill/Dog/Coat").get(attr::skinBones),
                 idsOf(unique, {"/Hill/Dog/Leg", "/Hill/Dog/Tail"}));
        QCOMPARE(nodeIn(unique, "/Group/Dog/Coat").get(attr::skinBones), Integers({2, 3}));
    }

    void aClipIsCopiedOnlyWithWhatItAnimates() {
        VERIFY_FAILS(extractScene(dog_, pathsIn(dog_, {"/Dog/Walk", "/Dog/Tail"})),
                     "without the nodes that it animates");
        const Scene both = must(extractScene(dog_, pathsIn(dog_, {"/Dog/Walk", "/Dog/Leg"})));
        QCOMPARE(nodeIn(both, "/Walk").channels.size(), 1U);
    }
};

ORRERY_SUITE(ClipsTest)

} // namespace orrery::test

#include "clips_test.moc"
