#include "engine/simulation/raycast.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace orrery::test {

class RaycastTest : public QObject {
    Q_OBJECT

    /// Cubes of every kind on the Y axis, the highest first, each 2 m below the last.
    static Scene column() {
        return sceneOf(floorNode + R"(,
            {"id": 1, "name": "Cloud", "position": [0, 10, 0], "shape": {"type": "box"}},
            {"id": 2, "name": "Gate", "position": [0, 8, 0], "shape": {"type": "box"}, "body": {"type": "static"},
             "collider": {"trigger": true}},
            {"id": 3, "name": "Glass", "position": [0, 6, 0], "shape": {"type": "box"}, "body": {"type": "static"},
             "collider": {"layer": 31}, "visible": false},
            {"id": 4, "name": "Pair", "position": [0, 4, 0], "shape": {"type": "box"}, "body": {"type": "static"},
             "children": [5]},
            {"id": 5, "name": "Lower", "position": [0, -2, 0], "shape": {"type": "box"}})");
    }

    /// `path@distance` for each hit, then `path:reason` for each skip.
    static std::string told(const Played& played, const Result<QueryResult>& outcome) {
        const QueryResult result = must(outcome);
        std::vector<std::string> rows;
        rows.reserve(result.hits.size() + result.skipped.size());
        for (const Hit& hit : result.hits)
            rows.push_back(fmt::format("{}@{:g}", played.pathOf(hit.occurrence), hit.distance));
        for (const Skipped& skipped : result.skipped)
            rows.push_back(fmt::format("{}:{}", played.pathOf(skipped.occurrence), nameOf(skipped.reason)));
        return fmt::to_string(fmt::join(rows, " "));
    }

private slots:
    void aRayHitsThePoseShownAtItsTime() {
        Played played(sceneOf(twoWorldNodes));
        for (const double time : {2.5, 0.0, 1.2345}) {
            const auto hits = must(raycast(played.at(time), {{200.3, 20, 0}, {0, -7, 0}})).hits;
            QCOMPARE(hits.size(), 1U);
            QCOMPARE(played.pathOf(hits[0].occurrence), "/Moon/Ball");
            QCOMPARE(played.playback().nameOf(hits[0].world), "/Moon");
            VERIFY_NEAR(hits[0].point, played.position("/Moon/Ball", time) + Vec3(0.3, 0.4, 0), 1e-9);
            VERIFY_NEAR(hits[0].normal, Vec3(0.6, 0.8, 0), 1e-9);
            VERIFY_NEAR(hits[0].distance, 20 - hits[0].point.y, 1e-9);
        }
    }

    void raysAreInSceneSpaceWhateverTheRootDoes() {
        Played played(with(with(sceneOf(twoWorldNodes), "/Moon:rotation=0,0,90"), "/Moon:scale=2,2,2"));
        const Moment moment = played.at(0);
        const Ray ray{{150, 0, 0}, {1, 0, 0}};
        QCOMPARE(told(played, raycastAll(moment, ray)), "/Moon/Ball@29 /Moon/Floor@50");
        VERIFY_NEAR(must(raycast(moment, ray)).hits.at(0).normal, Vec3(-1, 0, 0), 1e-12);
    }

    void oneWorldCanBeAskedAlone() {
        Played played(sceneOf(twoWorldNodes));
        QCOMPARE(told(played, raycast(played.at(0), {{0, 20, 0}}, must(played.playback().findWorld("/Moon")))),
                 "/Earth/Ball:other_world /Earth/Floor:other_world");
    }

    void hitsAreNearestFirstAndNameABodyOnce() {
        Played played(column());
        QCOMPARE(told(played, raycastAll(played.at(0), {{0, 12, 0}})),
                 "/Glass@5.5 /Pair@7.5 /Floor@12 /Cloud:no_collider /Gate:trigger");
    }

    void aMissSaysWhy() {
        Played played(column());
        const Moment moment = played.at(0);
        QCOMPARE(told(played, raycast(moment, {.origin = {0, 7, 0}, .layers = {1}})), "/Pair@2.5 /Glass:layer_mask");
        QCOMPARE(told(played, raycast(moment, {.origin = {0, 6, 0}})), "/Pair@1.5 /Glass:started_inside");
        QCOMPARE(told(played, raycast(moment, {.origin = {0, 1, 0}, .maxDistance = 0.9})), "/Floor:too_far");
        QCOMPARE(told(played, raycast(moment, {.origin = {0, 1, 0}, .maxDistance = 1})), "/Floor@1");
        QCOMPARE(told(played, raycast(moment, {{0, 20, 0}, {0, 1, 0}})), "");
    }

    void theDefaultReachIsTenKilometres() {
        Played played(sceneOf(floorNode));
        QCOMPARE(told(played, raycast(played.at(0), {{0, 10'000, 0}})), "/Floor@10000");
        QCOMPARE(told(played, raycast(played.at(0), {{0, 10'000.5, 0}})), "/Floor:too_far");
    }

    void aKeyedBodyIsHitWhereItIsAndOnlyWhileItExists() {
        Played played(sceneOf(R"({"id": 1, "name": "Door", "despawn": 3, "shape": {"type": "box"},
            "body": {"type": "kinematic"},
            "tracks": {"position": [{"time": 0, "value": [0, 0, 0]}, {"time": 4, "value": [0, 4, 0]}]}})"));
        QCOMPARE(told(played, raycast(played.at(2.001), {{0, 10, 0}})), "/Door@7.499");
        QCOMPARE(told(played, raycast(played.at(3), {{0, 10, 0}})), "");
    }

    void aStaticMeshIsHitOnItsTrianglesFromEitherSide() {
        Played played(sceneOf(R"({"id": 1, "name": "Valley", "body": {"type": "static"}, "shape": {"type": "mesh",
            "vertices": [[-2, 2, 0], [0, 0, 5], [0, 0, -5], [2, 2, 0]], "triangles": [[0, 1, 2], [3, 2, 1]]}})"));
        const Moment moment = played.at(0);
        QCOMPARE(told(played, raycast(moment, {{0.5, 10, 0}})), "/Valley@9.5");
        VERIFY_NEAR(must(raycast(moment, {{0.5, -1, 0}, {0, 1, 0}})).hits.at(0).normal, normalize(Vec3(1, -1, 0)),
                    1e-12);

        played.load(with(moment.playback->scene(), "/Valley:collider.type=hull"));
        QCOMPARE(told(played, raycast(played.at(0), {{0.5, 10, 0}})), "/Valley@8");
    }

    void aDirectionMayHaveAnyLengthButZero() {
        Played played(sceneOf(floorNode));
        const Moment moment = played.at(0);
        for (const double length : {1e-300, 1e300})
            QCOMPARE(told(played, raycast(moment, {{0, 2, 0}, {0, -length, 0}})), "/Floor@2");
        VERIFY_FAILS(raycast(moment, {.direction = Vec3(0)}), "direction");
        VERIFY_FAILS(raycast(moment, {.direction = {infinity, 0, 0}}), "direction");
        VERIFY_FAILS(raycast(moment, {.origin = {std::nan(""), 0, 0}}), "origin");
        VERIFY_FAILS(raycast(moment, {.maxDistance = -1}), "distance");
    }
};

ORRERY_SUITE(RaycastTest)

} // namespace orrery::test

#include "raycast_test.moc"
