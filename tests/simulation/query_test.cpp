#include "engine/playback/queries/query.h"
#include "engine/timeline/surfaces.h"
#include "tests/script/scripted.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QElapsedTimer>

namespace orrery::test {

using enum QueryKind;

class QueryTest : public QObject {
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
            rows.push_back(fmt::format("{}@{:g}", played.pathOf(hit.target), hit.distance));
        for (const Skipped& skipped : result.skipped)
            rows.push_back(fmt::format("{}:{}", played.pathOf(skipped.target), nameOf(skipped.reason)));
        return fmt::to_string(fmt::join(rows, " "));
    }

    /// From the top, 2 m apart: a trigger, a character, a mob with no body, boxes on layers 3 and 0, and terrain.
    static Scene tower() {
        return sceneOf(R"(
            {"id": 1, "name": "Gate", "position": [0, 10, 0], "shape": {"type": "box"}, "body": {"type": "static"},
             "collider": {"trigger": true, "layer": 3}},
            {"id": 2, "name": "Hero", "position": [0, 8, 0], "shape": {"type": "box"}, "body": {"type": "character"}},
            {"id": 3, "name": "Decor", "position": [0, 6, 0], "shape": {"type": "box"}},
            {"id": 4, "name": "High", "position": [0, 4, 0], "shape": {"type": "box"}, "body": {"type": "static"},
             "collider": {"layer": 3}},
            {"id": 5, "name": "Low", "position": [0, 2, 0], "shape": {"type": "box"}, "body": {"type": "static"}},
            {"id": 6, "name": "Ground", "type": "terrain", "terrain": {"fill": [[-40, -40, -40, 40, 0, 40]]}},
            {"id": 7, "name": "Moon", "type": "physics_root"})",
                       R"("settings": {"layer_names": ["Default", "", "", "Glass"], "gravity": [0, 0, 0]})");
    }

    /// Why the query skipped that path.
    static std::string why(Played& played, const Query& query, std::string_view path, double time = 0,
                           std::size_t world = noIndex) {
        for (const Skipped& skipped : must(runQuery(played.at(time), query, world)).skipped)
            if (played.pathOf(skipped.target) == path)
                return explain(played.playback(), query, skipped);
        return "(not skipped)";
    }

private slots:
    void aReasonNamesTheLayerThatAScriptHasGivenABody() {
        Scripted played(withScript(sceneOf(floorNode), "/Floor",
                                   "function Script.Start(self) self.object:Collider():SetLayer(5) end"));
        const Query query{.origin = {0, 1, 0}, .layers = {1}};
        const QueryResult result = must(runQuery(played.at(0.1), query));
        VERIFY_MENTIONS(explain(played.playback(), query, result.skipped.at(0)), "layer 5");
    }

    void aRayHitsThePoseShownAtItsTime() {
        Played played(sceneOf(twoWorldNodes));
        for (const double time : {2.5, 0.0, 1.2345}) {
            const auto hits = must(runQuery(played.at(time), {Raycast, {200.3, 20, 0}, {0, -7, 0}})).hits;
            QCOMPARE(hits.size(), 1U);
            QCOMPARE(played.pathOf(hits[0].target), "/Moon/Ball");
            VERIFY_NEAR(hits[0].point, played.position("/Moon/Ball", time) + Vec3(0.3, 0.4, 0), 1e-9);
            VERIFY_NEAR(hits[0].normal, Vec3(0.6, 0.8, 0), 1e-9);
            VERIFY_NEAR(hits[0].distance, 20 - hits[0].point.y, 1e-9);
        }
    }

    void raysAreInSceneSpaceWhateverTheRootDoes() {
        Played played(with(with(sceneOf(twoWorldNodes), "/Moon:rotation=0,0,90"), "/Moon:scale=2,2,2"));
        const Moment moment = played.at(0);
        const Query ray{RaycastAll, {150, 0, 0}, {1, 0, 0}};
        QCOMPARE(told(played, runQuery(moment, ray)), "/Moon/Ball@29 /Moon/Floor@50");
        VERIFY_NEAR(must(runQuery(moment, ray)).hits.at(0).normal, Vec3(-1, 0, 0), 1e-12);
    }

    void oneWorldCanBeAskedAlone() {
        Played played(sceneOf(twoWorldNodes));
        QCOMPARE(
            told(played, runQuery(played.at(0), {Raycast, {0, 20, 0}}, must(played.playback().findWorld("/Moon")))),
            "/Earth/Ball:other_world /Earth/Floor:other_world");
    }

    void hitsAreNearestFirstAndNameABodyOnce() {
        Played played(column());
        QCOMPARE(told(played, runQuery(played.at(0), {RaycastAll, {0, 12, 0}})),
                 "/Glass@5.5 /Pair@7.5 /Floor@12 /Cloud:no_collider /Gate:trigger");
    }

    void aMissSaysWhy() {
        Played played(column());
        const Moment moment = played.at(0);
        QCOMPARE(told(played, runQuery(moment, {.origin = {0, 7, 0}, .layers = {1}})), "/Pair@2.5 /Glass:layer_mask");
        QCOMPARE(told(played, runQuery(moment, {.origin = {0, 6, 0}})), "/Pair@1.5 /Glass:started_inside");
        QCOMPARE(told(played, runQuery(moment, {.origin = {0, 1, 0}, .maxDistance = 0.9})), "/Floor:too_far");
        QCOMPARE(told(played, runQuery(moment, {.origin = {0, 1, 0}, .maxDistance = 1})), "/Floor@1");
        QCOMPARE(told(played, runQuery(moment, {Raycast, {0, 20, 0}, {0, 1, 0}})), "");
    }

    void theDefaultReachIsTenKilometres() {
        Played played(sceneOf(floorNode));
        QCOMPARE(told(played, runQuery(played.at(0), {Raycast, {0, 10'000, 0}})), "/Floor@10000");
        QCOMPARE(told(played, runQuery(played.at(0), {Raycast, {0, 10'000.5, 0}})), "/Floor:too_far");
    }

    void aKeyedBodyIsHitWhereItIsAndOnlyWhileItExists() {
        Played played(sceneOf(R"({"id": 1, "name": "Door", "despawn": 3, "shape": {"type": "box"},
            "body": {"type": "kinematic"},
            "tracks": {"position": [{"time": 0, "value": [0, 0, 0]}, {"time": 4, "value": [0, 4, 0]}]}})"));
        QCOMPARE(told(played, runQuery(played.at(2.001), {Raycast, {0, 10, 0}})), "/Door@7.499");
        QCOMPARE(told(played, runQuery(played.at(3), {Raycast, {0, 10, 0}})), "");
    }

    void aStaticMeshIsHitOnItsTrianglesFromEitherSide() {
        Played played(sceneOf(R"({"id": 1, "name": "Valley", "body": {"type": "static"}, "shape": {"type": "mesh",
            "vertices": [[-2, 2, 0], [0, 0, 5], [0, 0, -5], [2, 2, 0]], "triangles": [[0, 1, 2], [3, 2, 1]]}})"));
        const Moment moment = played.at(0);
        QCOMPARE(told(played, runQuery(moment, {Raycast, {0.5, 10, 0}})), "/Valley@9.5");
        VERIFY_NEAR(must(runQuery(moment, {Raycast, {0.5, -1, 0}, {0, 1, 0}})).hits.at(0).normal,
                    normalize(Vec3(1, -1, 0)), 1e-12);

        played.load(with(moment.playback->scene(), "/Valley:collider.type=hull"));
        QCOMPARE(told(played, runQuery(played.at(0), {Raycast, {0.5, 10, 0}})), "/Valley@8");
    }

    void aDirectionMayHaveAnyLengthButZero() {
        Played played(sceneOf(floorNode));
        const Moment moment = played.at(0);
        for (const double length : {1e-300, 1e300})
            QCOMPARE(told(played, runQuery(moment, {Raycast, {0, 2, 0}, {0, -length, 0}})), "/Floor@2");
        VERIFY_FAILS(runQuery(moment, {.direction = Vec3(0)}), "direction");
        VERIFY_FAILS(runQuery(moment, {.direction = {infinity, 0, 0}}), "direction");
        VERIFY_FAILS(runQuery(moment, {.origin = {std::nan(""), 0, 0}}), "origin");
        VERIFY_FAILS(runQuery(moment, {.maxDistance = -1}), "distance");
        VERIFY_FAILS(runQuery(moment, {Linecast}), "end");
        VERIFY_FAILS(runQuery(moment, {.kind = CheckSphere, .radius = -1}), "radius");
        VERIFY_FAILS(runQuery(moment, {.kind = CapsuleCast, .halfHeight = infinity}), "half height");
        VERIFY_FAILS(runQuery(moment, {.kind = OverlapBox, .halfExtents = {1, std::nan(""), 1}}), "half extents");
        VERIFY_FAILS(runQuery(moment, {.kind = BoxCast, .rotation = {0, 0, 0, 0}}), "rotation");
        QCOMPARE(told(played, runQuery(moment, {.kind = CheckSphere, .direction = Vec3(0)})), "/Floor@0.5");
    }

    void everyCastSkipsForTheSameReasons() {
        Played played(tower());
        const std::string skips = "/Gate:trigger /Hero:character /Decor:no_collider /High:layer_mask";
        for (const QueryKind kind : {Raycast, Linecast, SphereCast, CapsuleCast, BoxCast}) {
            Query query{kind, {0, 12, 0}, {0, -1, 0}, 12, Vec3(0), 0, 0, Vec3(0), noRotation, {1}};
            QCOMPARE(told(played, runQuery(played.at(0), query)), "/Low@9.5 " + skips);
            QCOMPARE(told(played, runQuery(played.at(0), query, noIndex, Explain::No)), "/Low@9.5");
            query.maxDistance = 9;
            query.end.y = 3;
            QCOMPARE(told(played, runQuery(played.at(0), query)), skips + " /Low:too_far /Ground:too_far");
        }
        const auto all = runQuery(played.at(0), {.kind = LinecastAll, .origin = {0, 5, 0}, .end = {0, -50, 0}});
        QCOMPARE(told(played, all), "/High@0.5 /Low@2.5 /Ground@5");
        QVERIFY(must(all).hits[2].isTerrain && !must(all).hits[1].isTerrain);
        QCOMPARE(told(played, runQuery(played.at(0), {Raycast, {0, -3, 0}})), "/Ground:started_inside");
        QCOMPARE(told(played, runQuery(played.at(0), {SphereCast, {0, -3, 0}})), "/Ground@0");
        QCOMPARE(told(played, runQuery(played.at(0), {.kind = CapsuleCast, .origin = {3, 3, 0}, .radius = 0})),
                 "/Ground@2.5");
    }

    void overlapsSeeSolidBodiesOnly() {
        Played played(tower());
        const auto about = [&](QueryKind kind, double height, double size) {
            return told(played,
                        runQuery(played.at(0),
                                 {.kind = kind, .origin = {0, height, 0}, .radius = size, .halfExtents = Vec3(size)}));
        };
        for (const QueryKind kind : {SphereTestAll, OverlapBox})
            QCOMPARE(about(kind, 4.5, 6),
                     "/High@0.5 /Low@2.5 /Decor:no_collider /Hero:character /Gate:trigger /Ground:terrain");
        for (const QueryKind kind : {CheckSphere, CheckBox}) {
            QCOMPARE(about(kind, 5.5, 6), "/High@1.5 /Decor:no_collider");
            QCOMPARE(about(kind, 6, 0.1), "/Decor:no_collider");
            QCOMPARE(about(kind, -9, 1), "/Ground:terrain");
            QCOMPARE(about(kind, 3, 0.499), "");
        }
    }

    void explanationsGiveTheFiguresAndTheWayOut() {
        Played played(tower());
        const Query ray{.origin = {0, 12, 0}, .maxDistance = 7.25, .layers = {1}};
        VERIFY_MENTIONS(why(played, ray, "/Gate"), "trigger");
        VERIFY_MENTIONS(why(played, ray, "/Hero"), "character");
        VERIFY_MENTIONS(why(played, ray, "/Decor"), "no body");
        VERIFY_MENTIONS(why(played, ray, "/High"), "layer 3 (Glass)");
        VERIFY_MENTIONS(why(played, ray, "/High"), "(mask 0x9), and reach 0.25 m further");
        VERIFY_MENTIONS(why(played, ray, "/Low"), "2.25 m out of reach; a maximum distance of 9.5 m");
        VERIFY_MENTIONS(why(played, ray, "/High", 0, must(played.playback().findWorld("/Moon"))), "(not skipped)");
        VERIFY_MENTIONS(why(played, ray, "/Gate", 0, must(played.playback().findWorld("/Moon"))),
                        "another world, default");
        VERIFY_MENTIONS(why(played, {.kind = Linecast, .origin = {3, 2, 0}, .end = {3, 1e-6, 0}}, "/Ground"),
                        "0.0001 m short");
        VERIFY_MENTIONS(why(played, {Raycast, {0, 2, 0}}, "/Low"), "starts inside");
        VERIFY_MENTIONS(why(played, {CheckBox}, "/Ground"), "use a cast");
    }

    void aColliderThatDisagreesWithItsMeshIsNamed() {
        Played played(sceneOf(R"(
            {"id": 1, "name": "Car", "shape": {"type": "box", "size": [4, 1, 4]}, "body": {"type": "static"},
             "collider": {"type": "box", "size": [1, 1, 1]}, "children": [2]},
            {"id": 2, "name": "Roof", "shape": {"type": "box", "size": [4, 1, 4]}},
            {"id": 3, "name": "Twin", "shape": {"type": "box"}, "body": {"type": "static"}})"));
        for (const QueryKind kind : {Raycast, SphereCast}) {
            VERIFY_MENTIONS(why(played, {kind, {1.5, 5, 0}}, "/Car"), "its collider does not cover");
            VERIFY_MENTIONS(why(played, {kind, {1.5, 5, 0}}, "/Car/Roof"), "the collider of /Car does not cover");
            QVERIFY(must(runQuery(played.at(0), {kind, {0, 5, 0}})).skipped.empty());
        }
    }

    void aKeyedBodyTypeCountsAtItsTime() {
        Played played(sceneOf(R"({"id": 1, "name": "Ghost", "shape": {"type": "box"}, "body": {"type": "static"},
            "tracks": {"body.type": [{"time": 0, "value": "static"}, {"time": 1, "value": "character"},
                                     {"time": 2, "value": "none"}]}})",
                              R"("settings": {"gravity": [0, 0, 0]})"));
        const Query ray{Raycast, {0, 5, 0}};
        QCOMPARE(told(played, runQuery(played.at(0.5), ray)), "/Ghost@4.5");
        QCOMPARE(told(played, runQuery(played.at(1.5), ray)), "/Ghost:character");
        VERIFY_MENTIONS(why(played, ray, "/Ghost", 2.5), "a key sets the body type of /Ghost to none");
    }

    void aQueryInThePlaneOfA2DWorldIgnoresDepth() {
        Played played(sceneOf(R"(
            {"id": 1, "name": "Board", "type": "physics_root_2d", "rotation": [0, 90, 0], "children": [2]},
            {"id": 2, "name": "Coin", "position": [0, 0, 7], "shape": {"type": "sphere"},
             "body": {"type": "static", "dimensions": 2}})"));
        const Moment moment = played.at(0);
        const std::size_t board = must(played.playback().findWorld("/Board"));
        QCOMPARE(told(played, runQuery(moment, {Raycast, {0, 5, 0.3}}, board)), "/Board/Coin@4.6");
        VERIFY_NEAR(must(runQuery(moment, {Raycast, {0, 5, 0.3}}, board)).hits.at(0).point, Vec3(0, 0.4, 0.3), 1e-9);
        QCOMPARE(told(played, runQuery(moment, {CheckSphere, {-3, 0.9, 0}}, board)), "/Board/Coin@0.9");
        QCOMPARE(told(played, runQuery(moment, {Raycast, {0, 5, 0.3}})), "");
        QCOMPARE(told(played, runQuery(moment, {Raycast, Vec3(0), {1, 0, 0}}, board)), "/Board/Coin@6.5");
    }

    void terrainIsOneSurfaceHoweverManyChunksALineCrosses() {
        Played played(tower());
        const auto surfaces = surfacesAlong(played.at(0).tableau, {{3, 5, 3}, {0, -1, 0}});
        QCOMPARE(surfaces.size(), 1U);
        VERIFY_NEAR(surfaces[0].distance, 5, 1e-9);
    }

    void layersOutOfRangeCollideWithNothingAndCannotBeChanged() {
        LayerMatrix matrix;
        matrix.ignore(31, 2);
        QVERIFY(matrix.ignores(2, 31) && matrix.ignores(31, 2) && !matrix.ignores(2, 2) && !matrix.ignores(0, 31));
        const LayerMatrix before = matrix;
        for (const std::int64_t outside : {-1LL, 32LL, 34LL, 1LL << 32}) {
            matrix.ignore(outside, 3);
            matrix.ignore(31, outside, false);
            QVERIFY(matrix == before && matrix.ignores(outside, 0) && matrix.ignores(0, outside));
        }
        matrix.ignore(2, 31, false);
        QVERIFY(matrix == LayerMatrix());

        Played played(sceneOf(floorNode, R"("settings": {"ignored_layer_pairs": [[0, 0]]})"));
        QCOMPARE(told(played, runQuery(played.at(0), {Raycast, {0, 2, 0}})), "/Floor@2");
    }

    /// Prints times, and asserts only the answers.
    void aThousandBodiesAreQueried() {
        std::vector<std::string> nodes;
        for (int index = 0; index < 1000; ++index)
            nodes.push_back(fmt::format(
                R"({{"id": {}, "position": [{}, {}, {}], "shape": {{"type": "box"}}, "body": {{"type": "static"}}}})",
                index + 1, index % 10 * 2, index / 10 % 10 * 2, index / 100 * 2));
        Played played(sceneOf(fmt::to_string(fmt::join(nodes, ","))));
        const Moment moment = played.at(0);
        for (const auto& [kind, hits] :
             {std::pair(RaycastAll, 10U), {CapsuleCast, 1U}, {BoxCast, 1U}, {OverlapBox, 1U}}) {
            qint64 best = std::numeric_limits<qint64>::max();
            for (int round = 0; round < 20; ++round) {
                QElapsedTimer timer;
                timer.start();
                QCOMPARE(must(runQuery(moment, {kind, {8, kind == OverlapBox ? 8 : 30, 8}})).hits.size(), hits);
                best = std::min(best, timer.nsecsElapsed());
            }
            qInfo("%s: %lld us", std::string(traitsOf(kind).name).c_str(), best / 1000);
        }
    }
};

ORRERY_SUITE(QueryTest)

} // namespace orrery::test

#include "query_test.moc"
