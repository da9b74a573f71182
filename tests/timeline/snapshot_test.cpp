#include "engine/timeline/surfaces.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <numbers>

namespace orrery::test {

class SnapshotTest : public QObject {
    Q_OBJECT

    static Tableau at(const Scene& scene, Time time) { return std::make_shared<const Timeline>(scene)->at(time); }

    static std::size_t find(const Tableau& tableau, std::string_view path) {
        return tableau.timeline->occurrences().find(pathIn(tableau.timeline->scene(), path));
    }

    static Vec3 position(const Scene& scene, std::string_view path, Time time) {
        const Tableau tableau = at(scene, time);
        return tableau.placements[find(tableau, path)].pose.position;
    }

    static Appearance appearance(const Scene& scene, std::string_view path, Time time) {
        const Tableau tableau = at(scene, time);
        return tableau.appearances[find(tableau, path)];
    }

private slots:
    void aSharedNodeHasAPlaceUnderEachParent() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "name": "Crane", "position": [0, 5, 0], "rotation": [0, 90, 0], "scale": [3, 1, 1],
             "children": [3]},
            {"id": 2, "name": "Lift", "position": [-1, -1, -1], "children": [3],
             "tracks": {"position": [{"time": 1, "value": [0, 0, 0]}, {"time": 5, "value": [0, 8, 0]}]}},
            {"id": 3, "name": "Hook", "position": [2, 0, 1]})");
        VERIFY_NEAR(position(scene, "/Crane/Hook", 2), Vec3(1, 5, -6), 1e-12);
        QCOMPARE(position(scene, "/Lift/Hook", 2), Vec3(2, 2, 1));
        QCOMPARE(position(scene, "/Lift/Hook", std::nullopt), Vec3(1, -1, 0));

        const Tableau tableau = at(scene, 2);
        for (std::size_t index = 0; index < tableau.placements.size(); ++index)
            QVERIFY(tableau.timeline->placementAt(index, 2).matrix() == tableau.placements[index].matrix());
    }

    void aSubtreeExistsFromSpawnUpToDespawn() {
        const Scene scene = sceneOf(R"({"id": 1, "name": "Act", "spawn": 1, "despawn": 3, "children": [2]},
                                       {"id": 2, "name": "Prop", "despawn": 9, "shape": {"type": "box"}})");
        for (const auto& [time, exists] :
             std::map<double, bool>{{0.999, false}, {1, true}, {2.999, true}, {3, false}}) {
            QCOMPARE(appearance(scene, "/Act/Prop", time).exists, exists);
            QCOMPARE(visibleExtent(at(scene, time)).triangles, exists ? 12U : 0U);
        }
        QVERIFY(appearance(scene, "/Act/Prop", std::nullopt).visible);
    }

    void visibilityAndOpacityPassDownButColourOnlyToComponents() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "name": "Ghost", "children": [2, 3], "tracks": {
                "visible": [{"time": 0, "value": true}, {"time": 2, "value": false}],
                "opacity": [{"time": 0, "value": 1}, {"time": 2, "value": 0}],
                "color": [{"time": 0, "value": [1, 0, 0]}, {"time": 2, "value": [0, 0, 1]}]}},
            {"id": 2, "name": "Sheet", "component": true},
            {"id": 3, "name": "Chain", "opacity": 0.5})");
        QVERIFY(appearance(scene, "/Ghost/Sheet", 1).tint == Vec4f(0.5, 0, 0.5, 0.5));
        QVERIFY(appearance(scene, "/Ghost/Chain", 1).tint == Vec4f(1, 1, 1, 0.25));
        QVERIFY(appearance(scene, "/Ghost/Chain", 1.99).visible);
        QVERIFY(!appearance(scene, "/Ghost/Chain", 2).visible && appearance(scene, "/Ghost/Chain", 2).exists);
    }

    void boundsOfTiltedShapesAreTight() {
        const double half = std::numbers::sqrt2 / 2;
        const std::map<std::string, std::pair<double, double>> lowestAndHighest{
            {"box", {-2 * half, 2 * half}},     {"sphere", {-1, 1}},
            {"capsule", {-1 - half, 1 + half}}, {"cylinder", {-3 * half, 3 * half}},
            {"cone", {-3 * half, 2 * half}},    {"plane", {-half, half}}};
        for (const auto& [type, heights] : lowestAndHighest) {
            const Scene scene = with(sceneOf(R"({"id": 1, "name": "It", "position": [0, 10, 0], "rotation": [0, 0, 45],
                                                 "shape": {"size": [2, 2, 2], "radius": 1, "height": 4}})"),
                                     "/It:shape.type=" + type);
            const Bounds bounds = visibleExtent(at(scene, 0)).bounds;
            VERIFY_NEAR(bounds.min.y, 10 + heights.first, 1e-9);
            VERIFY_NEAR(bounds.max.y, 10 + heights.second, 1e-9);
        }
    }

    void aLineMeetsVisibleSurfacesNearestFirst() {
        const Tableau tableau = at(sceneOf(R"(
            {"id": 1, "name": "Far", "position": [0, 0, -9], "scale": [1, 1, -4], "shape": {"type": "box"}},
            {"id": 2, "name": "Hidden", "position": [0, 0, -2], "visible": false, "shape": {"type": "box"}},
            {"id": 3, "name": "Near", "position": [0, 0, -4], "shape": {"type": "box"}})"),
                                   0);
        const auto hits = surfacesAlong(tableau, {{0, 0, 0}, {0, 0, -1}});
        QCOMPARE(hits.size(), 2U);
        QCOMPARE(hits[0].occurrence, find(tableau, "/Near"));
        QCOMPARE(hits[0].distance, 3.5);
        QCOMPARE(hits[1].distance, 7.0);
        VERIFY_NEAR(hits[1].normal, Vec3(0, 0, 1), 1e-12);
    }
};

ORRERY_SUITE(SnapshotTest)

} // namespace orrery::test

#include "snapshot_test.moc"
