#include "engine/playback/queries/target.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/path_names.h"
#include "engine/world/scripts/scripted_world.h"
#include "tests/script/scripted.h"
#include "tests/support/suite.h"

#include <random>

namespace orrery::test {
namespace {

class Scatter {
public:
    double within(double reach) { return reach * (static_cast<double>(engine_() % 20'001) / 10'000 - 1); }
    Vec3 point(double reach) { return Vec3{within(reach), within(reach), within(reach)}; }
    std::size_t below(std::size_t count) { return engine_() % count; }

private:
    std::mt19937 engine_{7};
};

/// The one world that has scripts, stepped by hand.
struct Workshop {
    explicit Workshop(const Scene& scene, bool isFlat = false)
        : played(scene), plan(isFlat ? played.playback().worlds.back() : played.playback().worlds.front()),
          stepper(plan.def, played.at(0).worlds[isFlat ? 1 : 0].colliders), world(stepper) {}

    Scripted played;
    const PlayedWorld& plan;
    Stepper stepper;
    ScriptedWorld world;
};

const std::string idleScript = R"({"id": 901, "name": "Idle", "script": {"source": "Script.Update = nil"}})";

Scene jumble(Scatter& scatter, int dimensions, std::string_view backend) {
    constexpr std::array shapes{"box", "sphere", "capsule", "cylinder", "cone"};
    constexpr std::array types{"static", "dynamic", "kinematic", "character"};
    std::string nodes = idleScript;
    for (std::size_t id = 1; id <= 60; ++id) {
        const Vec3 place = scatter.point(7);
        nodes += fmt::format(R"(, {{"id": {}, "position": [{}, {}, {}], "rotation": [0, 0, {}], "scale": [1, {}, 1],
            "shape": {{"type": "{}"}}, "body": {{"type": "{}", "dimensions": {}}}, "spawn": {},
            "collider": {{"layer": {}, "trigger": {}}}}})",
                             id, place.x, place.y, place.z, 37 * id, 1 + id % 3, shapes[id % 5], types[id % 4],
                             dimensions, id % 11 == 0 ? 0.02 : 0, id % 3, id % 7 == 0);
    }
    return sceneOf(nodes, fmt::format(R"("settings": {{"physics_backend": "{}"}})", backend));
}

std::string describe(const QueryResult& result, const std::function<std::size_t(std::size_t)>& memberOf) {
    std::string text;
    for (const Hit& hit : result.hits)
        text += fmt::format("{} at {} {} {}; ", memberOf(hit.target), hit.distance, hit.point.x, hit.normal.y);
    for (const Skipped& skipped : result.skipped)
        text += fmt::format("{} {} at {}; ", memberOf(skipped.target), nameOf(skipped.reason), skipped.distance);
    return text;
}

std::string askEveryBody(Workshop& shop, const Query& query, bool ignoresDepth) {
    const Arrangement now = shop.stepper.arrangement();
    std::vector<QueryTarget> targets(now.bodies.size());
    for (std::size_t body = 0; body < targets.size(); ++body)
        if (const PosedCollider shape{now.colliders[body].get(), now.bodies[body].pose};
            now.bodies[body].type != BodyType::None)
            targets[body] = {ignoresDepth ? shape.atDepth(query.origin.z) : shape,
                             roleOf(now.bodies[body].type, now.def.bodies[body].properties.trigger,
                                    now.def.bodies[body].isTerrain()),
                             now.def.bodies[body].properties.layer};
    return describe(must(runQuery(targets, query)), [&](std::size_t body) { return shop.world.memberOfBody(body); });
}

/// Boxes 3 m apart on a floor, each of which casts a ray down.
Scene field(int side) {
    std::string nodes = floorNode;
    for (int id = 0; id < side * side; ++id)
        nodes += fmt::format(
            R"json(, {{"id": {}, "position": [{}, 0.6, {}], "shape": {{"type": "box"}}, "body": {{"type": "dynamic"}},
            "script": {{"source": "function Script.Update(self) Physics.Raycast(self.object:Position(), Vector3.down, -1, 2) end"}}}})json",
            id, id % side * 3, id / side * 3);
    return sceneOf(nodes);
}

/// Of boxes in a square, each of which looks for its neighbours after all have changed places.
std::size_t testsToSearch(std::size_t side) {
    const std::size_t count = side * side;
    BoundsTree tree(count);
    std::size_t tests = 0;
    for (std::size_t round = 0; round < 4; ++round) {
        const auto boundsOf = [&](std::size_t item) {
            const std::size_t cell = (item * (round == 0 ? 1 : 7919) + round) % count;
            const Vec3 corner(3 * (cell % side), 0, 3 * (cell / side));
            return Bounds{corner, corner + 1.0};
        };
        for (std::size_t item = 0; item < count; ++item)
            tree.set(item, boundsOf(item));
        for (std::size_t item = 0; item < count; ++item)
            tree.find(
                [&tests, own = boundsOf(item)](const Bounds& bounds) { return ++tests > 0 && own.meets(bounds); });
    }
    return tests;
}

} // namespace

class GrowthTest : public QObject {
    Q_OBJECT

private slots:
    void theTreeFindsWhatAScanDoes() {
        Scatter scatter;
        for (const std::size_t count : {1U, 2U, 3U, 64U, 77U}) {
            BoundsTree tree(count);
            std::vector<Bounds> boxes(count);
            for (int round = 0; round < 1500; ++round) {
                for (std::size_t moves = round % 50 == 0 ? 2 * count : scatter.below(3); moves > 0; --moves) {
                    const std::size_t item = scatter.below(count);
                    const Vec3 corner = scatter.point(10);
                    boxes[item] = scatter.below(8) == 0 ? Bounds() : Bounds{corner, corner + abs(scatter.point(5))};
                    tree.set(item, boxes[item]);
                }
                const Vec3 corner = scatter.point(10);
                const Bounds asked{corner, corner + 6.0};
                std::vector<std::size_t> expected;
                for (std::size_t item = 0; item < count; ++item)
                    if (asked.meets(boxes[item]))
                        expected.push_back(item);
                QVERIFY(tree.find([&](const Bounds& bounds) { return asked.meets(bounds); }) == expected);
            }
        }
        QVERIFY(BoundsTree(0).find([](const Bounds&) { return true; }).empty());
    }

    void tenTimesTheBoxesTakeAtMostFifteenTimesTheTests() { QVERIFY(testsToSearch(44) < 15 * testsToSearch(14)); }

    void aScriptsQueriesGiveWhatAskingEveryBodyDoes() {
        Scatter scatter;
        for (const auto& [dimensions, backend] :
             {std::pair(3, "bullet"), {3, "builtin"}, {2, "box2d"}, {2, "builtin"}}) {
            Workshop shop(jumble(scatter, dimensions, backend), dimensions == 2);
            std::size_t answers = 0;
            for (std::size_t round = 0; round < 880; ++round) {
                if (round % 110 == 109)
                    QVERIFY(!shop.stepper.step());
                if (const std::size_t member = shop.world.memberOfBody(scatter.below(60));
                    round % 5 == 0 && shop.world.exists(member))
                    must(shop.world.set(member, Property::Position, scatter.point(7)));
                const Vec3 plane(1, 1, round % 2);
                Query query{.kind = static_cast<QueryKind>(round % queryKinds().size()),
                            .origin = scatter.point(7),
                            .direction = scatter.point(1) * plane,
                            .maxDistance = 4,
                            .radius = 1 + scatter.within(1),
                            .halfExtents = abs(scatter.point(2)),
                            .rotation = quatFromEuler(scatter.point(180)),
                            .layers = {round % 3 == 0 ? 3U : 7U}};
                query.end = query.origin + 4.0 * query.direction;
                const std::string expected =
                    askEveryBody(shop, query, dimensions == 2 && (plane.z == 0 || !traitsOf(query.kind).isCast()));
                QCOMPARE(describe(must(shop.world.query(query)), std::identity()), expected);
                answers += expected.empty() ? 0 : 1;
            }
            QVERIFY(answers > 200);
        }
    }

    void aRayLooksOnlyAtTheBodiesInItsWay() {
        for (const int side : {3, 12}) {
            Workshop shop(field(side));
            QVERIFY(!shop.world.runScripts()->error);
            QCOMPARE(shop.world.bodiesQueried(), std::size_t(2 * side * side)); // Its own box, and the floor.
        }
    }

    void namesAreFoundAsPathsAreParsed() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "name": "A", "children": [3, 4, 5]}, {"id": 2, "name": "A", "children": [3]},
            {"id": 3, "name": "B"}, {"id": 4, "name": "B"}, {"id": 5, "name": "B[2]/x"}, {"id": 6, "name": "Z"})");
        for (const char* text : {"/A", "/A/", "/A[1]", "/A[2]/B", "/A/B[2]", "/A/B[02]", "/A/B[0]", "/A/B[3]",
                                 "/A[2]/B[2]", R"(/A/B\[2]\/x)", R"(/\A)", "/A//B", "/A[", "/B", "/A/B/C"}) {
            const auto path = parsePath(scene, text);
            Scripted played(withScript(scene, "/Z", fmt::format("print(GameObject.Find([==[{}]==]))", text)));
            QCOMPARE(played.printed(), path ? formatPath(scene, *path) : "nil");
        }
    }
};

ORRERY_SUITE(GrowthTest)

} // namespace orrery::test

#include "growth_test.moc"
