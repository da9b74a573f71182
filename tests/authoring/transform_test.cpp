#include "engine/authoring/transform.h"
#include "engine/scene/attributes/transform.h"
#include "tests/authoring/fixtures.h"
#include "tests/support/suite.h"

namespace orrery::test {

class TransformTest : public QObject {
    Q_OBJECT

    static Scene nested(std::string_view parentScale) {
        return sceneOf(fmt::format(
            R"({{"id": 1, "name": "Parent", "position": [1, 2, 3], "rotation": [20, 30, 40], "scale": [{}], "children": [2]}},
               {{"id": 2, "name": "Child", "position": [1, 0, 2], "rotation": [10, 50, -30], "scale": [1, 2, -3]}})",
            parentScale));
    }

    static Scene lone(std::string_view members) {
        return sceneOf(fmt::format(R"({{"id": 1, "name": "A", {}}})", members));
    }

    static Vec3 anglesAfter(const Vec3& start, const Vec3& axis, double degrees) {
        const Scene scene = lone(fmt::format(R"("rotation": [{}, {}, {}])", start.x, start.y, start.z));
        const Scene turned = must(rotate(snapshotOf(scene), pathsIn(scene, {"/A"}), Vec3(0), axis, degrees, {}));
        return std::get<Vec3>(nodeIn(turned, "/A").attributes.value(attr::rotation));
    }

    static Mat4 about(const Vec3& pivot, const Mat3& linear) {
        Mat4 matrix(linear);
        matrix[3] = Vec4(pivot - linear * pivot, 1);
        return matrix;
    }

    static Scene dropped(const std::string& nodes, std::initializer_list<std::string_view> paths) {
        const Scene scene = sceneOf(nodes);
        return must(dropToSurface(snapshotOf(scene), pathsIn(scene, paths), {}));
    }

private slots:
    void editsActInSceneSpaceUnderAnyParent() {
        const Vec3 pivot(3, -1, 2);
        const Vec3 axis(0.6, 0, 0.8);
        for (const std::string_view parentScale : {"1, 1, 1", "2, 2, 2", "-2, 2, 2", "-1, -1, -1", "1, 3, -0.5"}) {
            const Tableau tableau = snapshotOf(nested(parentScale));
            const auto child = pathsIn(nested(parentScale), {"/Parent/Child"});
            const auto placed = [](const Result<Scene>& scene) { return placementIn(must(scene), "/Parent/Child"); };
            const Placement before = placementIn(tableau, "/Parent/Child");

            VERIFY_NEAR(placed(translate(tableau, child, pivot, {})).pose.position, before.pose.position + pivot, 1e-9);
            const Quat turn = rotationAbout(axis, 70);
            const Placement turned = placed(rotate(tableau, child, pivot, axis, 70, {}));
            VERIFY_NEAR(turned.pose.rotation, turn * before.pose.rotation, 1e-9);
            VERIFY_NEAR(turned.pose.position, pivot + turn * (before.pose.position - pivot), 1e-9);
            const Placement posed = placed(setScenePose(tableau, child.front(), {pivot, turn}, {}));
            VERIFY_NEAR(posed.pose.position, pivot, 1e-9);
            VERIFY_NEAR(posed.pose.rotation, turn, 1e-9);
            VERIFY_NEAR(gap(placed(scale(tableau, child, pivot, turn, Vec3(2), {})).matrix(),
                            about(pivot, Mat3(2)) * before.matrix()),
                        0, 1e-9);
        }
    }

    void scalingFollowsTheGivenAxesAndMirrors() {
        const Tableau tableau = snapshotOf(nested("-2, 2, 2"));
        const auto child = pathsIn(tableau.timeline->scene(), {"/Parent/Child"});
        const Placement before = placementIn(tableau, "/Parent/Child");
        const Scene local = must(scale(tableau, child, before.pose.position, before.pose.rotation, {3, 1, 0.5}, {}));
        QCOMPARE(nodeIn(local, "/Parent/Child").get(attr::scale), Vec3(3, 2, -1.5));
        QCOMPARE(nodeIn(local, "/Parent/Child").get(attr::position), Vec3(1, 0, 2));
        const Scene mirrored = must(scale(tableau, child, Vec3(0), noRotation, {-1, 1, 1}, {}));
        VERIFY_NEAR(gap(placementIn(mirrored, "/Parent/Child").matrix(), Mat4(diagonal({-1, 1, 1})) * before.matrix()),
                    0, 1e-9);
    }

    void eulerAnglesFollowTheTurnExactly() {
        QVERIFY(anglesAfter({0, 0, 0}, {0, 1, 0}, 450) == Vec3(0, 450, 0));
        QVERIFY(anglesAfter({30, 80, 0}, {0, 1, 0}, 40) == Vec3(30, 120, 0));
        QVERIFY(anglesAfter({10, 20, 170}, {0, 0, 1}, 30) == Vec3(10, 20, 200));
        QVERIFY(anglesAfter({720, 0, 0}, {-2, 0, 0}, 0.5) == Vec3(719.5, 0, 0));
        VERIFY_FAILS(rotate(snapshotOf({}), {}, Vec3(0), Vec3(0), 10, {}), "axis");
    }

    void aNodeMovesOnceAndALockedOneStays() {
        const Scene scene =
            sceneOf(R"({"id": 1, "name": "A", "children": [3, 4]}, {"id": 2, "name": "B", "children": [3]},
                                       {"id": 3, "name": "Shared"}, {"id": 4, "name": "Own"},
                                       {"id": 5, "name": "Locked", "locked": true, "children": [6]}, {"id": 6, "name": "In"})");
        const auto xAfter = [&](std::initializer_list<std::string_view> paths, std::string_view watched) {
            return placementIn(must(translate(snapshotOf(scene), pathsIn(scene, paths), {1, 0, 0}, {})), watched)
                .pose.position.x;
        };
        QCOMPARE(xAfter({"/A/Own", "/A"}, "/A/Own"), 1.0);
        QCOMPARE(xAfter({"/A/Shared", "/B/Shared"}, "/B/Shared"), 1.0);
        QCOMPARE(xAfter({"/B/Shared", "/A", "/A/Shared"}, "/A/Shared"), 1.0);
        QCOMPARE(xAfter({"/Locked/In", "/A"}, "/Locked/In"), 0.0);
        const Scene flat = with(scene, "/A:scale=[1,0,1]");
        VERIFY_FAILS(translate(snapshotOf(flat), pathsIn(flat, {"/A/Own"}), Vec3(1), {}), "scale of zero");
    }

    void autoKeyKeysOnlyWhatChanges() {
        const Scene scene = lone(R"("position": [0.1, 0.2, 0.3])");
        const Scene turned =
            must(rotate(snapshotOf(scene, 2), pathsIn(scene, {"/A"}), {0.1, 0.2, 0.3}, {1, 0, 0}, 270, {2, true}));
        QCOMPARE(nodeIn(turned, "/A").tracks.size(), 1U);
        QCOMPARE(keysOf(nodeIn(turned, "/A"), attr::rotation), "0=0 2=270");
    }

    void aDynamicBodyIsEditedWhereItStarts() {
        const Scene scene = sceneOf(R"({"id": 1, "name": "Arm", "children": [2],
                "tracks": {"rotation": [{"time": 0, "value": [0, 0, 0]}, {"time": 1, "value": [0, 90, 0]}]}},
            {"id": 2, "name": "Ball", "position": [2, 9, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}})");
        Played played(scene);
        const Tableau falling = played.at(1).tableau;
        QCOMPARE(editablePlacement(falling, played.occurrence("/Arm/Ball")).pose.position, Vec3(2, 9, 0));
        const Scene edited = must(translate(falling, pathsIn(scene, {"/Arm/Ball"}), {1, 0, 0}, {1, true}));
        QCOMPARE(placementIn(edited, "/Arm/Ball").pose.position, Vec3(3, 9, 0));
        QVERIFY(nodeIn(edited, "/Arm/Ball").tracks.empty());
    }

    void droppedNodesStackLowestFirst() {
        const Scene scene =
            dropped(R"({"id": 1, "name": "Table", "position": [0, 1, 0], "shape": {"type": "box", "size": [4, 2, 4]}},
            {"id": 2, "name": "High", "position": [0.7, 9, 0], "shape": {"type": "box"}},
            {"id": 3, "name": "Low", "position": [0, 5, 0], "shape": {"type": "box"}},
            {"id": 4, "name": "Beside", "position": [2.5, 5, 0], "shape": {"type": "box"}},
            {"id": 5, "name": "Sunk", "position": [-1.4, 1.9, 0], "rotation": [20, 0, 33], "shape": {"type": "sphere"}},
            {"id": 6, "name": "Hidden", "position": [0, 3, 0], "visible": false, "shape": {"type": "box"}})",
                    {"/High", "/Low", "/Beside", "/Sunk"});
        QCOMPARE(nodeIn(scene, "/Low").get(attr::position), Vec3(0, 2.5, 0));
        QCOMPARE(nodeIn(scene, "/High").get(attr::position), Vec3(0.7, 3.5, 0));
        QCOMPARE(nodeIn(scene, "/Beside").get(attr::position), Vec3(2.5, 0.5, 0));
        VERIFY_NEAR(nodeIn(scene, "/Sunk").get(attr::position).y, 2.5, 1e-9);
    }

    void aDroppedNodeRestsOnASlopeOrASpike() {
        const Scene scene =
            dropped(R"({"id": 1, "name": "Ramp", "rotation": [0, 0, 30], "shape": {"type": "plane", "size": [9, 1, 9]}},
            {"id": 2, "name": "Ball", "position": [0, 5, 0], "shape": {"type": "sphere"}},
            {"id": 3, "name": "Spike", "position": [20.13, 1, 0.21], "shape": {"type": "cone", "radius": 0.02}},
            {"id": 4, "name": "Lid", "position": [20, 5, 0], "shape": {"type": "box"}})",
                    {"/Ball", "/Lid"});
        VERIFY_NEAR(nodeIn(scene, "/Ball").get(attr::position).y, 0.5 / std::sqrt(0.75), 0.005);
        VERIFY_NEAR(nodeIn(scene, "/Lid").get(attr::position).y, 2, 0.001);
    }

    void nodesAlignWithTheLast() {
        const Scene scene = sceneOf(R"({"id": 1, "name": "Small", "position": [0, 1, 0], "shape": {"type": "box"}},
            {"id": 2, "name": "Big", "position": [10, 0, 0], "shape": {"type": "sphere", "radius": 2}})");
        const auto paths = pathsIn(scene, {"/Small", "/Big"});
        for (const auto& [edge, x] :
             {std::pair(Edge::Min, 8.5), std::pair(Edge::Centre, 10.0), std::pair(Edge::Max, 11.5)})
            QCOMPARE(nodeIn(must(align(snapshotOf(scene), paths, 0, edge, {})), "/Small").get(attr::position),
                     Vec3(x, 1, 0));
        VERIFY_FAILS(align(snapshotOf(scene), std::span(paths).first(1), 0, Edge::Min, {}), "two or more");
    }
};

ORRERY_SUITE(TransformTest)

} // namespace orrery::test

#include "transform_test.moc"
