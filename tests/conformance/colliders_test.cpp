#include "engine/core/primitive_meshes.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/node_shape.h"
#include "tests/conformance/backends.h"
#include "tests/support/lathe.h"
#include "tests/support/suite.h"

namespace orrery::test::conformance {
namespace {

/// `/It` rests on the floor, with these members.
Scene onFloor(std::string_view members, std::string_view sections = {}) {
    return sceneOf(floorNode + fmt::format(R"(, {{"id": 1, "name": "It", "position": [0, 0.5, 0], {}}})", members),
                   sections);
}

/// `/Rig` has one part, a slab 8 m wide with these members and its top at height 0, and `/It` stands on that.
Scene onPart(std::string_view members, std::string_view body = "dynamic") {
    return sceneOf(fmt::format(
        R"({{"id": 1, "name": "Rig", "position": [0, -0.5, 0], "body": {{"type": "static"}}, "children": [2]}},
        {{"id": 2, "shape": {{"type": "box", "size": [8, 1, 8]}}, {}}},
        {{"id": 3, "name": "It", "position": [0, 0.5, 0], "shape": {{"type": "box"}}, "body": {{"type": "{}"}}}})",
        members, body));
}

} // namespace

class CollidersTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() { listTrials(); }

    void aBallRestsOnTheFloorOfALooseCupOfAnySize() {
        NEEDS_DEPTH();
        for (const double scale : {0.05, 1.0, 50.0}) {
            SceneBuilder draft(sceneOf(floorNode + fmt::format(R"(,
                {{"id": 1, "name": "Set", "scale": [{0}, {0}, {0}], "children": [2, 3]}},
                {{"id": 2, "name": "Cup", "body": {{"type": "dynamic"}}}},
                {{"id": 3, "name": "Ball", "position": [0.01, 0.3, 0], "shape": {{"type": "sphere", "radius": 0.03}},
                  "body": {{"type": "dynamic", "mass": 0.1}}}})",
                                                               scale)));
            setMesh(draft.edit(NodeId{2}),
                    lathed({{0, 0}, {0.12, 0}, {0.12, 0.2}, {0.1, 0.2}, {0.1, 0.02}, {0, 0.02}}, 16));
            VERIFY_NEAR(Tried(must(draft.freeze())).position("/Set/Ball", 3).y / scale, 0.05, 0.002);
        }
    }

    void aBallSlidesDownAShearedBlock() {
        Tried tried(sceneOf(R"({"id": 1, "scale": [3, 1, 1], "children": [2]},
            {"id": 2, "rotation": [0, 0, 45], "shape": {"type": "box"}, "body": {"type": "static"}},
            {"id": 3, "name": "Ball", "position": [0.3, 0.72, 0], "shape": {"type": "sphere", "radius": 0.1},
             "body": {"type": "dynamic"}, "collider": {"friction": 0}})"));
        const Vec3 ball = tried.position("/Ball", 0.8);
        QVERIFY(ball.x > 1);
        VERIFY_NEAR((ball.x / 3 + ball.y - std::sqrt(0.5)) / length(Vec2(1.0 / 3, 1)), 0.1, 0.003);
    }

    void aGrowingBodyRisesOffTheFloor() {
        const Scene scene = onFloor(R"("shape": {"type": "box"}, "collider": {"friction": 0},
            "tracks": {"scale": [{"time": 1, "value": [1, 1, 1]}, {"time": 3, "value": [3, 3, 3]}]})");
        for (const char* type : {"/It:body.type=dynamic", "/It:body.type=character"}) {
            Tried tried(with(scene, type));
            VERIFY_NEAR(tried.position("/It", 2), Vec3(0, 1, 0), 0.01);
            VERIFY_NEAR(tried.position("/It", 4), Vec3(0, 1.5, 0), 0.01);
        }
    }

    void aGrowingPartLiftsWhatSleepsOrStandsOnIt() {
        for (const std::string_view body : {"dynamic", "character"}) {
            Tried tried(onPart(
                R"("tracks": {"scale": [{"time": 2, "value": [1, 1, 1]}, {"time": 4, "value": [1, 5, 1]}]})", body));
            VERIFY_NEAR(tried.position("/It", 3), Vec3(0, 1.5, 0), 0.01);
            VERIFY_NEAR(tried.velocity("/It", 3), Vec3(0, 1, 0), 0.05);
        }
    }

    void aSlidingPartCarriesWhatStandsOnIt() {
        for (const std::string_view body : {"dynamic", "character"}) {
            Tried tried(onPart(R"("tracks": {"position": [{"time": 0.5, "value": [0, 0, 0], "ease": "smooth"},
                                                           {"time": 3.5, "value": [3, 0, 0]}]})",
                               body));
            VERIFY_NEAR(tried.position("/It", 4), Vec3(3, 0.5, 0), 0.03);
        }
    }

    void aSlidingPartShovesACharacterAside() {
        Tried tried(sceneOf(floorNode + R"(,
            {"id": 1, "name": "Rig", "position": [-3, 1, 0], "body": {"type": "static"}, "children": [2]},
            {"id": 2, "shape": {"type": "box", "size": [1, 1.8, 4]},
             "tracks": {"position": [{"time": 0, "value": [0, 0, 0]}, {"time": 2, "value": [4, 0, 0]}]}},
            {"id": 3, "name": "It", "position": [0, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "character"}})"));
        VERIFY_NEAR(tried.position("/It", 3), Vec3(2, 0.5, 0), 0.01);
    }

    void aMorphLiftsWhatStandsOnIt() {
        SceneBuilder draft(sceneOf(R"({"id": 1, "name": "Table", "body": {"type": "static"}, "children": [2]},
            {"id": 2, "type": "morph", "tracks": {"morph.weight": [{"time": 1, "value": 0}, {"time": 3, "value": 1}]}},
            {"id": 3, "name": "It", "position": [0, 1, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}})"));
        setMesh(draft.edit(NodeId{1}), *primitive::box());
        draft.edit(NodeId{2}).set(attr::morphOffsets,
                                  Points(std::vector(primitive::box()->vertices.size(), Vec3f(0, 0.5, 0))));
        Tried tried(must(draft.freeze()));
        VERIFY_NEAR(tried.position("/It", 2).y, 1.25, 0.01);
        VERIFY_NEAR(tried.position("/It", 4).y, 1.5, 0.001);
    }

    void aPartThatJumpsFlingsNothing() {
        Tried tried(onPart(R"("tracks": {"position": [{"time": 0, "value": [0, 0, 0], "ease": "step"},
                                                       {"time": 0.2, "value": [2, 0.02, 0]}]})"));
        VERIFY_NEAR(tried.position("/It", 0.4), Vec3(0, 0.52, 0), 0.02);
    }

    void aRunThatResumesAmidAChangeHasTheSameBits() {
        const Scene scene =
            onPart(R"("tracks": {"scale": [{"time": 0, "value": [1, 1, 1]}, {"time": 3, "value": [2, 5, 1]}]})");
        Tried resumed(scene);
        resumed.at(3);
        const Scene edited = with(scene, "/Rig:despawn=2.5");
        resumed.change(edited);
        const std::string world = isFlat() ? "default2d" : "default";
        QCOMPARE(resumed.hash(world, 2.75), Tried(edited).hash(world, 2.75));
    }

    void aCollidersFrictionTakesThePlaceOfItsMaterials() {
        const Scene scene =
            onFloor(R"("shape": {"type": "box"}, "material": 1, "body": {"type": "dynamic", "velocity": [2, 0, 0]})",
                    R"("materials": [{"id": 1, "friction": 0.02}])");
        const auto frictionIn = [](const Scene& sliding) {
            return (2 - Tried(sliding).velocity("/It", 0.25).x) / (0.25 * 9.81);
        };
        VERIFY_NEAR(frictionIn(scene), 0.1, 0.005);
        VERIFY_NEAR(frictionIn(with(scene, "/It:collider.friction=0.5")), 0.5, 0.02);
        VERIFY_NEAR(frictionIn(with(scene, "/Floor:collider.friction=0")), 0, 0.001);
    }

    void aCollidersRestitutionTakesThePlaceOfItsMaterials() {
        const Scene scene =
            onFloor(R"("shape": {"type": "sphere", "radius": 0.2}, "material": 1,
                                       "body": {"type": "dynamic", "velocity": [0, -4, 0]})",
                    R"("settings": {"gravity": [0, 0, 0]}, "materials": [{"id": 1, "restitution": 0.5}])");
        VERIFY_NEAR(Tried(with(scene, "/It:collider.restitution=0")).velocity("/It", 0.5).y, 0, 0.05);
        VERIFY_NEAR(Tried(with(scene, "/It:collider.restitution=0.75")).velocity("/It", 0.5).y, 3, 0.05);
    }

    void rollingFrictionStopsABall() {
        // A tenth of its weight acts on 7/5 of its mass, so from 1 m/s it goes 0.7 / 0.981 m.
        Tried tried(onFloor(R"("shape": {"type": "sphere"}, "collider": {"rolling_friction": 0.1},
            "body": {"type": "dynamic", "velocity": [1, 0, 0], "angular_velocity": [0, 0, -114.592]})"));
        VERIFY_NEAR(tried.position("/It", 3).x, 0.7 / 0.981, 0.03);
    }
};

ORRERY_SUITE(CollidersTest)

} // namespace orrery::test::conformance

#include "colliders_test.moc"
