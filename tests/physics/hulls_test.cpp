#include "engine/core/primitive_meshes.h"
#include "engine/geometry/ray.h"
#include "engine/playback/queries/query.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/node_shape.h"
#include "engine/scene/scene_builder.h"
#include "tests/support/lathe.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <numbers>

namespace orrery::test {

class HullsTest : public QObject {
    Q_OBJECT

    /// 1 m wide and tall, with a wall of 5 cm and a floor of 10 cm.
    static MeshData cup(int sectors = 32) {
        return lathed({{0, 0}, {0.5, 0}, {0.5, 1}, {0.45, 1}, {0.45, 0.1}, {0, 0.1}}, sectors);
    }

    static MeshData withTriangles(MeshData mesh, const std::function<void(std::vector<Triangle>&)>& change) {
        std::vector<Triangle> triangles(mesh.triangles.begin(), mesh.triangles.end());
        change(triangles);
        mesh.triangles = Triangles(std::move(triangles));
        return mesh;
    }

    static ColliderRecipe::Source box(const Vec3& centre, const Vec3& size) {
        return {{ShapeType::Box, primitive::box(), size}, {{centre}}};
    }

    static std::shared_ptr<const Collider> hullsOf(std::vector<ColliderRecipe::Source> sources, std::size_t most = 16) {
        return cook({.type = ColliderType::Hulls, .dynamic = true, .mostHulls = most, .sources = std::move(sources)});
    }

    static std::shared_ptr<const Collider> hullsOf(const MeshData& mesh, std::size_t most = 16) {
        return hullsOf({{{ShapeType::Mesh, Mesh::shared(mesh)}}}, most);
    }

    static double distanceTo(const Collider& collider, const Line& line) {
        return trace(line, collider, {}).entry.value_or(Intersection{infinity}).distance;
    }

    /// The least and the most room between the axis of a cup and its wall, at heights from 0.2 to 0.95 m.
    static std::pair<double, double> roomIn(const Collider& collider, const Quat& slant = noRotation) {
        std::vector<double> distances;
        for (int ray = 0; ray < 300; ++ray)
            distances.push_back(distanceTo(collider, {slant * Vec3(0, 0.2 + 0.75 * ray / 300, 0),
                                                      slant * rotationAbout({0, 1, 0}, 137.5 * ray) * Vec3(1, 0, 0)}));
        return {std::ranges::min(distances), std::ranges::max(distances)};
    }

    /// `/Cup`, with these members, stands on the floor, and `/Ball` drops into it.
    static Scene cupAndBall(std::string_view members, std::string_view others = {}) {
        SceneBuilder draft(sceneOf(floorNode + fmt::format(R"(,
            {{"id": 1, "name": "Cup", "shape": {{"type": "box"}}, "collider": {{"type": "hulls"}}, {}}},
            {{"id": 2, "name": "Ball", "position": [0.1, 1.3, 0], "shape": {{"type": "sphere", "radius": 0.15}},
              "body": {{"type": "dynamic", "mass": 0.2}}}} {})",
                                                           members, others)));
        draft.edit(NodeId{1}).set(attr::shapeType, toValue(ShapeType::Mesh));
        setMesh(draft.edit(NodeId{1}), cup());
        return must(draft.freeze());
    }

    static bool holdsTheBall(Played& played, double time) {
        const Vec3 ball =
            conjugate(played.rotation("/Cup", time)) * (played.position("/Ball", time) - played.position("/Cup", time));
        return length(Vec2(ball.x, ball.z)) < 0.32 && ball.y > 0.23 && ball.y < 1;
    }

private slots:
    void aCupKeepsItsHollowHoweverItsMeshIsMade_data() {
        QTest::addColumn<MeshData>("mesh");
        QTest::addColumn<double>("intrusion"); // The most that the hulls may reach into it.
        QTest::newRow("closed") << cup() << 0.03;
        QTest::newRow("dense") << cup(3000) << 0.04;
        QTest::newRow("one sheet") << lathed({{0, 0.1}, {0.45, 0.1}, {0.45, 1}}) << 0.03;
        QTest::newRow("inside out") << withTriangles(cup(), [](auto& triangles) {
            for (Triangle& triangle : triangles)
                std::swap(triangle.x, triangle.y);
        }) << 0.03;
        QTest::newRow("messy") << withTriangles(cup(), [](auto& triangles) {
            for (std::size_t index = 0; index + 7 < triangles.size(); index += 11) {
                std::swap(triangles[index].x, triangles[index].y);
                triangles[index + 7] = index % 2 == 0 ? triangles[index + 3] : Triangle(0);
            }
        }) << 0.07;
    }

    void aCupKeepsItsHollowHoweverItsMeshIsMade() {
        QFETCH(MeshData, mesh);
        QFETCH(double, intrusion);
        const auto collider = hullsOf(mesh);
        QVERIFY(collider->parts.size() <= 16);
        const auto [least, most] = roomIn(*collider);
        VERIFY_NEAR(least, 0.45, intrusion);
        VERIFY_NEAR(most, 0.45, 0.02);
        for (const Vec3& above : {Vec3(0, 2, 0), Vec3(0.1, 2, 0.2)})
            VERIFY_NEAR(distanceTo(*collider, {above, {0, -1, 0}}), 1.9, 0.01);
    }

    void aCupThatIsModelledAtASlantIsCutAlongItsOwnAxes() {
        const Quat slant = quatFromEuler({25, 10, 35});
        const auto collider = hullsOf({{{ShapeType::Mesh, Mesh::shared(cup())}, {{Vec3(0), slant}}}});
        VERIFY_NEAR(roomIn(*collider, slant).first, 0.45, 0.03);
        VERIFY_NEAR(distanceTo(*collider, {slant * Vec3(0, 2, 0), slant * Vec3(0, -1, 0)}), 1.9, 0.001);
    }

    void aClosedMeshWeighsAsItsSolid() {
        // A cylinder less its bore.
        constexpr double outer = std::numbers::pi * 0.25;
        constexpr double bore = std::numbers::pi * 0.45 * 0.45 * 0.9;
        const MassDistribution mass = hullsOf(cup(256), 4)->mass;
        VERIFY_NEAR(mass.volume, outer - bore, 1e-4);
        VERIFY_NEAR(mass.centre, Vec3(0, (outer * 0.5 - bore * 0.55) / (outer - bore), 0), 1e-4);
        VERIFY_NEAR(mass.inertia[1].y, (outer * 0.25 - bore * 0.45 * 0.45) / 2 / (outer - bore), 1e-4);
    }

    void aMeshWithAHoleWeighsAboutAsIfItHadNone() {
        const MassDistribution whole = hullsOf(*primitive::torus(0.3))->mass;
        const MassDistribution holed =
            hullsOf(withTriangles(*primitive::torus(0.3), [](auto& triangles) { triangles.pop_back(); }))->mass;
        VERIFY_NEAR(holed.volume / whole.volume, 1, 0.1);
        VERIFY_NEAR(holed.centre, whole.centre, 0.02);
        VERIFY_NEAR(holed.inertia[1].y / whole.inertia[1].y, 1, 0.05);
    }

    void itTakesNoMoreHullsThanItNeedsOrIsAllowed() {
        QCOMPARE(hullsOf(*primitive::sphere())->parts.size(), 1U);
        const auto corner = hullsOf({box({0, 0, 0}, {3, 1, 1}), box({1, 1.7, 0}, {1, 2.4, 1})});
        QCOMPARE(corner->parts.size(), 2U);
        VERIFY_NEAR(distanceTo(*corner, {{0.45, 5, 0}, {0, -1, 0}}), 4.5, 1e-3);
        QCOMPARE(hullsOf(cup(), 1)->parts.size(), 1U);
        QCOMPARE(hullsOf(cup(), 5)->parts.size(), 5U);
        VERIFY_NEAR(roomIn(*hullsOf(cup(), 40)).first, 0.45, 0.01);
        QVERIFY(hullsOf(std::vector<ColliderRecipe::Source>())->parts.empty());
        QVERIFY(hullsOf(lathed({{0, 0}, {0, 1}}))->parts.empty());
        QCOMPARE(distanceTo(*hullsOf(lathed({{1, 0}, {0.8, 0}})), {{0.5, 1, 0.3}, {0, -1, 0}}), infinity);
    }

    void cookingAgainGivesTheSameBits() {
        const auto keys = [] {
            std::vector<Digest> list;
            const auto collider = hullsOf(lathed({{0, 0}, {0.4, 0.1}, {0.6, 0.5}}), 6);
            std::ranges::transform(collider->parts, std::back_inserter(list),
                                   [](const ColliderPart& part) { return part.shape.mesh->key(); });
            return list;
        };
        const std::vector<Digest> first = keys();
        QCOMPARE(first.size(), 6U);
        QVERIFY(keys() == first);
    }

    void aBallStaysInACupThatIsPushed() {
        const Scene scene = cupAndBall(R"("body": {"type": "dynamic", "mass": 2}, "children": [3])", R"(,
            {"id": 3, "type": "push", "position": [0, 0.1, 0], "push": {"time": 1, "impulse": [8, 0, 0]}})");
        Played played(scene);
        for (double time = 0.75; time <= 3; time += 0.125)
            QVERIFY2(holdsTheBall(played, time), std::to_string(time).c_str());
        QVERIFY(played.position("/Cup", 3).x > 1);
        const auto hits = must(runQuery(played.at(0), {.origin = {-0.2, 3, 0}})).hits;
        QCOMPARE(played.pathOf(hits.at(0).target), "/Cup");
        VERIFY_NEAR(hits[0].point.y, 0.1, 1e-3);

        played.load(with(scene, "/Cup:collider.hulls=1"));
        QVERIFY(!holdsTheBall(played, 0.75));
    }

    void aBallStaysInACupThatIsCarriedAndTiltedUntilItPours() {
        Played played(cupAndBall(R"("body": {"type": "dynamic"}, "children": [3])", R"(,
            {"id": 3, "type": "joint", "position": [0, 0.5, 0], "joint": {"type": "fixed", "a": 1, "b": 4}},
            {"id": 4, "name": "Hand", "position": [0, 0.5, 0], "body": {"type": "kinematic"}, "tracks": {
                "position": [{"time": 1, "value": [0, 0.5, 0], "ease": "smooth"}, {"time": 3, "value": [4, 3, 1]}],
                "rotation": [{"time": 2, "value": [0, 0, 0]}, {"time": 3, "value": [0, 0, 60]},
                             {"time": 4, "value": [0, 0, 60]}, {"time": 5, "value": [0, 0, 150]}]}})"));
        for (double time = 0.75; time <= 4; time += 0.125)
            QVERIFY2(holdsTheBall(played, time), std::to_string(time).c_str());
        QVERIFY(played.position("/Ball", 4).y > 2);
        QVERIFY(played.position("/Ball", 6.5).y < 0.5);
    }

    void aFlatWorldSeesTheHollowOfATrough() {
        Played played(sceneOf(R"(
            {"id": 1, "name": "Floor", "position": [0, -0.5, 0], "shape": {"type": "box", "size": [50, 1, 1]},
             "body": {"type": "static", "dimensions": 2}},
            {"id": 2, "name": "Trough", "position": [0, 0.1, 0], "shape": {"type": "box", "size": [2, 0.2, 1]},
             "body": {"type": "dynamic", "dimensions": 2, "mass": 5, "velocity": [3, 0, 0]}, "collider": {"type": "hulls"},
             "children": [3, 4]},
            {"id": 3, "position": [-0.9, 0.6, 0], "shape": {"type": "box", "size": [0.2, 1, 1]}},
            {"id": 4, "position": [0.9, 0.6, 0], "shape": {"type": "box", "size": [0.2, 1, 1]}},
            {"id": 5, "name": "Ball", "position": [0, 0.6, 0], "shape": {"type": "sphere", "radius": 0.2},
             "body": {"type": "dynamic", "dimensions": 2}})"));
        const Vec3 trough = played.position("/Trough", 3);
        QVERIFY(trough.x > 0.5);
        VERIFY_NEAR(played.position("/Ball", 3).y, 0.4, 0.01);
        VERIFY_NEAR(played.position("/Ball", 3).x, trough.x, 0.61);
    }
};

ORRERY_SUITE(HullsTest)

} // namespace orrery::test

#include "hulls_test.moc"
