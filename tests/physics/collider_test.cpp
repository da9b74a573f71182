#include "engine/geometry/convex_hull.h"
#include "engine/geometry/ray.h"
#include "engine/plan/body_parts.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <numbers>
#include <random>

namespace orrery::test {

class ColliderTest : public QObject {
    Q_OBJECT

    /// Of a dynamic body with these members; `others` are nodes that it may list as children.
    static std::shared_ptr<const Collider> colliderOf(std::string_view members, std::string_view others = {}) {
        const Timeline timeline(sceneOf(fmt::format(R"({{"id": 1, "body": {{"type": "dynamic"}}, {}}}{}{})", members,
                                                    others.empty() ? "" : ",", others)));
        ColliderRecipe recipe = colliderRecipe(timeline, 0, 0);
        recipe.bodyScale = timeline.placementAt(0, 0).scale();
        return cook(recipe);
    }

    static Vec3 momentsOf(const Collider& collider) {
        const Mat3& inertia = collider.mass.inertia;
        return {inertia[0].x, inertia[1].y, inertia[2].z};
    }

    /// Negative for a miss.
    static double distanceTo(const Collider& collider, const Line& line, const Pose& pose = {}) {
        return trace(line, collider, pose).entry.value_or(Intersection{-1}).distance;
    }

    /// The first point inside, by small steps and then by halving. Negative for a miss.
    static double march(const std::function<bool(double)>& isInside, double reach) {
        constexpr double stride = 0.01;
        double outside = 0;
        while (outside < reach && !isInside(outside + stride))
            outside += stride;
        for (int halving = 1; halving < 30; ++halving)
            if (const double further = outside + std::ldexp(stride, -halving); !isInside(further))
                outside = further;
        return outside < reach ? outside : -1;
    }

private slots:
    void primitivesHaveTheInertiaOfTheirSolids() {
        VERIFY_NEAR(momentsOf(*colliderOf(R"("shape": {"type": "box", "size": [1, 2, 3]})")), Vec3(13, 10, 5) / 12.0,
                    1e-9);
        VERIFY_NEAR(momentsOf(*colliderOf(R"("shape": {"type": "sphere", "radius": 2})")), Vec3(1.6), 1e-9);
        VERIFY_NEAR(momentsOf(*colliderOf(R"("shape": {"type": "ellipsoid", "size": [2, 4, 6]})")),
                    Vec3(13, 10, 5) / 5.0, 1e-9);
        VERIFY_NEAR(momentsOf(*colliderOf(R"("shape": {"type": "cylinder", "radius": 1, "height": 3})")),
                    Vec3(1, 0.5, 1), 1e-9);

        const auto cone = colliderOf(R"("shape": {"type": "cone", "radius": 1, "height": 4})");
        VERIFY_NEAR(cone->mass.centre, Vec3(0, -1, 0), 1e-9);
        VERIFY_NEAR(momentsOf(*cone), Vec3(0.75, 0.3, 0.75), 1e-9);

        const auto pyramid = colliderOf(R"("shape": {"type": "pyramid", "size": [2, 4, 2]})");
        VERIFY_NEAR(pyramid->mass.centre, Vec3(0, -1, 0), 1e-9);
        VERIFY_NEAR(momentsOf(*pyramid), Vec3(0.8, 0.4, 0.8), 1e-9);
    }

    void aCapsuleWeighsAsTheHullOfItsMeshDoes() {
        const std::string shape = R"("shape": {"type": "capsule", "radius": 0.5, "height": 3})";
        VERIFY_NEAR(momentsOf(*colliderOf(shape)), momentsOf(*colliderOf(shape + R"(, "collider": {"type": "hull"})")),
                    0.005);
    }

    void aCompoundWeighsItsPartsByVolume() {
        const auto collider = colliderOf(R"("shape": {"type": "box"}, "children": [2])",
                                         R"({"id": 2, "position": [2, 0, 0], "scale": [3, 1, 1],
                                             "shape": {"type": "box"}})");
        // Together they are one bar, 4 m long.
        VERIFY_NEAR(collider->mass.centre, Vec3(1.5, 0, 0), 1e-9);
        VERIFY_NEAR(momentsOf(*collider), Vec3(2, 17, 17) / 12.0, 1e-9);
    }

    void partsStopAtAnotherBodyOrRoot() {
        const auto collider = colliderOf(R"("children": [2, 3, 4])", R"(
            {"id": 2, "shape": {"type": "box"}, "visible": false},
            {"id": 3, "shape": {"type": "box"}, "body": {"type": "static"}, "children": [5]},
            {"id": 4, "type": "physics_root", "children": [5]},
            {"id": 5, "shape": {"type": "box"}})");
        QCOMPARE(collider->parts.size(), 1U);
    }

    void fittedCollidersWrapTheShapesUnlessGivenASize() {
        const std::string shape = R"("shape": {"type": "pyramid", "size": [2, 6, 1]}, )";
        const std::map<std::string, Vec3> sizes{{"box", {2, 6, 1}},      {"sphere", {6, 6, 6}}, {"capsule", {2, 6, 2}},
                                                {"cylinder", {2, 6, 2}}, {"cone", {2, 6, 2}},   {"hull", {2, 6, 1}}};
        for (const auto& [type, size] : sizes)
            VERIFY_NEAR(colliderOf(shape + fmt::format(R"("collider": {{"type": "{}"}})", type))->bounds.size(), size,
                        1e-6);

        const Bounds given = colliderOf(shape + R"("scale": [2, 2, 2], "collider": {"type": "box", "size": [0, 1, 3],
                                                   "offset": [0, 5, 0], "rotation": [0, 90, 0]})")
                                 ->bounds;
        VERIFY_NEAR(given.centre(), Vec3(0, 10, 0), 1e-9);
        VERIFY_NEAR(given.size(), Vec3(6, 2, 4), 1e-9);
    }

    void aHullKeepsTheOutermostPointsEvenOfFlatInput() {
        std::vector<Vec3f> points{{0.2, 0.3, 0}, {0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
        QCOMPARE(convexHull(Points(points))->vertices.size(), 4U);
        QCOMPARE(convexHull(Points(points))->triangles.size(), 4U);
        points.emplace_back(0.5, 0.5, 1);
        QCOMPARE(convexHull(Points(points))->triangles.size(), 6U);
        QCOMPARE(convexHull(Points({{0, 0, 0}, {1, 1, 1}, {2, 2, 2}}))->triangles.size(), 0U);
        QCOMPARE(convexHull(Points({{1, 1, 1}, {1, 1, 1}}))->vertices.size(), 1U);
    }

    void raysMeetPrimitivesWhereGeometrySays() {
        struct Case {
            std::string type;
            double height;
            Vec3 normal;
        };
        // Each is 2 m wide and 4 m high, but for the sphere. The ray comes down 0.6 m off the axis.
        for (const auto& [type, height, normal] : {Case{"box", 2, {0, 1, 0}},
                                                   {"sphere", 0.8, {0.6, 0.8, 0}},
                                                   {"capsule", 1.8, {0.6, 0.8, 0}},
                                                   {"cylinder", 2, {0, 1, 0}},
                                                   {"cone", -0.4, normalize(Vec3(4, 1, 0))},
                                                   {"pyramid", -0.4, normalize(Vec3(4, 1, 0))},
                                                   {"ellipsoid", 1.6, normalize(Vec3(0.6, 0.4, 0))}}) {
            const auto collider = colliderOf(
                fmt::format(R"("shape": {{"type": "{}", "size": [2, 4, 2], "radius": 1, "height": 4}})", type));
            const auto entry = trace({{0.6, 5000, 0}, {0, -1, 0}}, *collider, {}).entry.value_or(Intersection());
            VERIFY_NEAR(entry.distance, 5000 - height, 1e-9);
            VERIFY_NEAR(entry.normal, normal, 1e-9);

            const RayTrace fromInside = trace({{0, -0.5, 0}, {1, 0, 0}}, *collider, {});
            QVERIFY2(fromInside.startsInside && !fromInside.entry, type.c_str());
            QCOMPARE(distanceTo(*collider, {{0, 3, 0}, {0, 1, 0}}), -1.0);
        }
    }

    void aConeIsHitAtItsTipItsBaseAndAlongItsSlope() {
        const auto cone = colliderOf(R"("shape": {"type": "cone"})");
        VERIFY_NEAR(distanceTo(*cone, {{0, 2, 0}, {0, -1, 0}}), 1.5, 1e-9);
        VERIFY_NEAR(distanceTo(*cone, {{0, -2, 0}, {0, 1, 0}}), 1.5, 1e-9);
        VERIFY_NEAR(distanceTo(*cone, {{-0.75, 1.5, 0}, {1, -2, 0}}), 0.625, 1e-9);
        VERIFY_NEAR(distanceTo(*cone, {{0.75, -1.5, 0}, {-1, 2, 0}}), 0.5, 1e-9);
        QCOMPARE(distanceTo(*cone, {{-2, 0.7, 0}, {1, 0, 0}}), -1.0);
    }

    void seededRaysAgreeWithMarchingThroughTheSolid() {
        const auto across = [](const Vec3& p) { return std::hypot(p.x, p.z); };
        const std::map<std::string, std::function<bool(const Vec3&)>> solids{
            {"box", [](const Vec3& p) { return largest(abs(p)) <= 0.5; }},
            {"sphere", [](const Vec3& p) { return length(p) <= 0.5; }},
            {"capsule",
             [&](const Vec3& p) { return std::hypot(across(p), std::max(std::abs(p.y) - 0.5, 0.0)) <= 0.5; }},
            {"cylinder", [&](const Vec3& p) { return across(p) <= 0.5 && std::abs(p.y) <= 1; }},
            {"cone", [&](const Vec3& p) { return across(p) <= (1 - p.y) / 4 && p.y >= -1; }},
            {"pyramid",
             [](const Vec3& p) { return std::max(std::abs(p.x), std::abs(p.z)) <= (0.5 - p.y) / 2 && p.y >= -0.5; }},
        };
        std::mt19937 random(7);
        const auto within = [&](double reach) {
            Vec3 point(0);
            for (int axis = 0; axis < 3; ++axis)
                point[axis] = reach * (static_cast<double>(random() % 20'001) / 10'000 - 1);
            return point;
        };

        const Vec3 scale(1.5, -1, 0.7);
        for (const auto& solid : solids) {
            const auto collider = colliderOf(
                fmt::format(R"("scale": [1.5, -1, 0.7], "shape": {{"type": "{}", "height": 2}})", solid.first));
            int hits = 0;
            for (int ray = 0; ray < 150; ++ray) {
                const Pose pose{within(10), quatFromEuler(within(180))};
                const Vec3 origin = 2.5 * normalize(within(1));
                const Line local{origin, normalize(within(0.6) - origin)};
                const double marched = march([&](double at) { return solid.second(local.at(at) / scale); }, 4);
                const double traced =
                    distanceTo(*collider, {pose.apply(origin), pose.rotation * local.direction}, pose);
                const bool grazes = marched < 0 && traced >= 0 && solid.second(local.at(traced + 1e-7) / scale);
                if (!grazes)
                    VERIFY_NEAR(traced, marched, 1e-7);
                hits += marched >= 0 ? 1 : 0;
            }
            QVERIFY2(hits > 30 && hits < 150, solid.first.c_str());
        }
    }

    void aRayPassesThroughTheHoleOfATorusButNotOfItsHull() {
        const std::string torus = R"("shape": {"type": "torus", "radius": 2, "tube_radius": 0.5}, "collider": )";
        const Line throughHole{{0, 5, 0}, {0, -1, 0}};
        const Line ontoTube{{2, 5, 0}, {0, -1, 0}};
        for (const std::string type : {"auto", "mesh", "hull"}) {
            const auto collider = colliderOf(torus + fmt::format(R"({{"type": "{}"}})", type));
            VERIFY_NEAR(distanceTo(*collider, throughHole), type == "hull" ? 4.5 : -1, 1e-6);
            VERIFY_NEAR(distanceTo(*collider, ontoTube), 4.5, 1e-6);
        }
    }
};

ORRERY_SUITE(ColliderTest)

} // namespace orrery::test

#include "collider_test.moc"
