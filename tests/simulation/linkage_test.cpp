#include "tests/support/checks.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QTest>

namespace orrery::test {

/// What joints' starting coordinates pose, and which of a mechanism's shapes collide.
class LinkageTest : public QObject {
    Q_OBJECT

    /// Two links of 1 m along X, with a lamp at the end. The elbow's node lies wherever it is put.
    static Scene arm(std::string_view upperChildren, std::string_view lowerChildren = "5") {
        const bool isNested = upperChildren.find('2') != std::string_view::npos;
        const double elbow = lowerChildren != "5" ? 0 : 1;
        return sceneOf(fmt::format(R"(
            {{"id": 1, "name": "Upper", "body": {{"type": "dynamic"}}, "children": [{}]}},
            {{"id": 2, "name": "Lower", "position": [1, 0, 0], "body": {{"type": "dynamic"}}, "children": [{}]}},
            {{"id": 3, "name": "Shoulder", "type": "joint", "joint": {{"type": "hinge", "a": 1, "angle": 90, "servo": true}}}},
            {{"id": 4, "name": "Elbow", "type": "joint", "position": [{}, 0, 0],
             "joint": {{"type": "hinge", "a": 2, "b": 1, "angle": {}, "servo": true}}}},
            {{"id": 5, "name": "Lamp", "position": [1, 0, 0], "shape": {{"type": "box", "size": [0.1, 0.1, 0.1]}}}})",
                                   upperChildren, lowerChildren, elbow, isNested ? -450 : -90));
    }

    static Vec3 authored(const Timeline& timeline, std::string_view path) {
        return timeline.at(std::nullopt)
            .placements[timeline.occurrences().find(pathIn(timeline.scene(), path))]
            .pose.position;
    }

    static inline const std::string pair = floorNode + R"(,
        {"id": 1, "name": "Pair", "children": [2, 3], "collider": {"own_groups": true}},
        {"id": 2, "name": "Low", "position": [0, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"},
         "collider": {"groups": ["parts"]}},
        {"id": 3, "name": "High", "position": [0, 2, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"},
         "collider": {"ignores": ["parts"]}},
        {"id": 4, "name": "Stranger", "position": [0, 5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"},
         "collider": {"groups": ["parts"], "ignores": ["parts"]}})";

private slots:
    void anglesPoseAChainWhereverItsNodesLie() {
        for (const auto& [scene, lamp] : {std::pair(arm(""), "/Lower/Lamp"),
                                          {arm("4"), "/Lower/Lamp"},
                                          {arm("", "4, 5"), "/Lower/Lamp"},
                                          {arm("2, 4"), "/Upper/Lower/Lamp"},
                                          {arm("2, 3", "4, 5"), "/Upper/Lower/Lamp"}}) {
            VERIFY_NEAR(authored(*Timeline::of(scene), lamp), Vec3(1, 1, 0), 1e-12);
            Played played(scene);
            VERIFY_NEAR(played.position(lamp, 0), Vec3(1, 1, 0), 1e-12);
            VERIFY_NEAR(played.position(lamp, 1), Vec3(1, 1, 0), 1e-5);
        }
    }

    void aJointThatPointsTheOtherWayPosesTheFreeSide() {
        const Scene scene = with(with(arm(""), "/Elbow:joint.a=1"), "/Elbow:joint.b=2");
        VERIFY_NEAR(Played(scene).position("/Lower/Lamp", 1), Vec3(-1, 1, 0), 1e-5);
    }

    void aLayoutThatIsTakenOverFollowsTheAngle() {
        const auto before = Timeline::of(arm(""));
        const auto after = Timeline::of(with(before->scene(), "/Shoulder:joint.angle=0"), before.get());
        VERIFY_NEAR(authored(*after, "/Lower/Lamp"), Vec3(1, -1, 0), 1e-12);
        VERIFY_NEAR(authored(*after, "/Elbow"), Vec3(1, 0, 0), 1e-12);
    }

    void aPosedLoopClosesWithItsLengthsKept() {
        Played played(sceneOf(R"(
            {"id": 1, "name": "Crank", "position": [0, 0.5, 0], "body": {"type": "dynamic"}},
            {"id": 2, "name": "Bar", "position": [1, 1, 0], "body": {"type": "dynamic"}},
            {"id": 3, "name": "Rocker", "position": [2, 0.5, 0], "body": {"type": "dynamic"}},
            {"id": 4, "type": "joint", "name": "A", "joint": {"type": "hinge", "a": 1, "angle": 30, "servo": true}},
            {"id": 5, "type": "joint", "name": "B", "position": [0, 1, 0], "joint": {"type": "hinge", "a": 2, "b": 1}},
            {"id": 6, "type": "joint", "name": "C", "position": [2, 1, 0], "joint": {"type": "hinge", "a": 3, "b": 2}},
            {"id": 7, "type": "joint", "name": "D", "position": [2, 0, 0], "joint": {"type": "hinge", "a": 3}})"));
        VERIFY_NEAR(played.position("/Bar", 2), Vec3(0.5, std::sqrt(0.75), 0), 1e-4);
    }

    void movingTheRootOfAPosedArmChangesNoInput() {
        const Scene scene = sceneOf(R"({"id": 9, "name": "Cell", "type": "physics_root", "children": [1, 3]},
            {"id": 1, "name": "Link", "position": [1, 0, 0], "body": {"type": "dynamic"}},
            {"id": 3, "name": "Joint", "type": "joint", "joint": {"type": "hinge", "a": 1, "angle": 33}})");
        const auto keyOf = [](const Scene& of) {
            const Played played(of);
            return played.playback().worlds[must(played.playback().findWorld("/Cell"))].key;
        };
        QVERIFY(keyOf(scene) == keyOf(with(with(scene, "/Cell:position=1,2,3"), "/Cell:rotation=10,20,30")));
    }

    void groupsAreIgnoredOnlyWithinTheirOwner() {
        Played played(sceneOf(pair));
        VERIFY_NEAR(played.position("/Pair/High", 3).y, 0.5, 0.01);
        VERIFY_NEAR(played.position("/Stranger", 3).y, 1.5, 0.01);
        played.load(with(played.playback().scene(), "/Pair:collider.own_groups=false"));
        VERIFY_NEAR(played.position("/Stranger", 3).y, 0.5, 0.01);
    }

    void theLaterRuleCombinesFriction() {
        const Scene scene = with(sceneOf(floorNode + R"(, {"id": 1, "name": "Puck", "position": [0, 0.1, 0],
            "shape": {"type": "box", "size": [1, 0.2, 1]}, "body": {"type": "dynamic", "velocity": [9, 0, 0]},
            "collider": {"friction": 0.2, "friction_combine": "multiply"}})"),
                                 "/Floor:collider.friction=0.8");
        for (const auto& [rule, friction] :
             {std::pair("auto", 0.16), {"maximum", 0.8}, {"minimum", 0.2}, {"average", 0.5}})
            VERIFY_NEAR(
                Played(with(scene, fmt::format("/Floor:collider.friction_combine={}", rule))).velocity("/Puck", 1).x,
                9 - 9.81 * friction, 0.02);
    }

    void aShapeCollidesAsItselfItsHullOrNotAtAll() {
        const Scene scene = sceneOf(floorNode + R"(,
            {"id": 1, "name": "Stand", "position": [0, 2, 0], "body": {"type": "static"}, "children": [2]},
            {"id": 2, "name": "Ring", "shape": {"type": "torus", "radius": 1, "tube_radius": 0.2}},
            {"id": 3, "name": "Ball", "position": [0, 3, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}})");
        VERIFY_NEAR(Played(scene).position("/Ball", 3).y, 0.5, 0.01);
        VERIFY_NEAR(Played(with(scene, "/Stand/Ring:shape.collision=hull")).position("/Ball", 3).y, 2.7, 0.01);
        const Scene box = with(scene, "/Stand/Ring:shape.type=box");
        VERIFY_NEAR(Played(with(box, "/Stand/Ring:shape.collision=none")).position("/Ball", 3).y, 0.5, 0.01);
    }
};

ORRERY_SUITE(LinkageTest)

} // namespace orrery::test

#include "linkage_test.moc"
