#include "engine/core/primitive_meshes.h"
#include "engine/geometry/decomposition/gauge.h"
#include "engine/geometry/proximity.h"
#include "engine/geometry/ray.h"
#include "tests/support/checks.h"
#include "tests/support/lathe.h"
#include "tests/support/suite.h"

#include <numbers>
#include <random>

namespace orrery::test {
namespace {

using Source = ColliderRecipe::Source;

Source sourceOf(const MeshData& mesh, const Placement& placement = {}) {
    return {{ShapeType::Mesh, Mesh::shared(mesh)}, placement};
}

std::shared_ptr<const Collider> looseCollider(const MeshData& mesh) {
    return cook({.dynamic = true, .sources = {sourceOf(mesh)}});
}

MeshData cupMesh() {
    return lathed({{0, 0}, {0.12, 0}, {0.12, 0.2}, {0.1, 0.2}, {0.1, 0.02}, {0, 0.02}}, 16);
}

/// An arc of a circle about (0, 1), from its lowest point.
std::vector<Vec2> arc(double radius, double degrees, int parts) {
    std::vector<Vec2> points;
    for (int part = 0; part <= parts; ++part) {
        const auto [sine, cosine] = portable::sinCosDegrees(degrees * part / parts);
        points.emplace_back(radius * sine, 1 - radius * cosine);
    }
    return points;
}

MeshData bowlMesh(double degrees) {
    std::vector<Vec2> profile = arc(1, degrees, 6);
    const std::vector<Vec2> inside = arc(0.95, degrees, 6);
    profile.insert(profile.end(), inside.rbegin(), inside.rend());
    return lathed(profile, 20);
}

/// What lies between two paths in the XY plane, drawn out along Z.
MeshData barMesh(const std::vector<Vec2>& outer, const std::vector<Vec2>& inner, double depth) {
    std::vector<Vec3f> vertices;
    for (std::size_t index = 0; index < outer.size(); ++index)
        vertices.insert(vertices.end(), {Vec3f(outer[index], 0), Vec3f(inner[index], 0), Vec3f(inner[index], depth),
                                         Vec3f(outer[index], depth)});
    std::vector<Triangle> triangles;
    const auto addQuad = [&](unsigned a, unsigned b, unsigned c, unsigned d) {
        triangles.insert(triangles.end(), {{a, b, c}, {a, c, d}});
    };
    const auto last = static_cast<unsigned>(vertices.size() - 4);
    for (unsigned first = 0; first < last; first += 4)
        for (unsigned side = 0; side < 4; ++side)
            addQuad(first + side, first + (side + 1) % 4, first + 4 + (side + 1) % 4, first + 4 + side);
    addQuad(3, 2, 1, 0);
    addQuad(last, last + 1, last + 2, last + 3);
    return {Points(std::move(vertices)), Triangles(std::move(triangles))};
}

/// A flattened ball whose corners are each up to 15% nearer its middle or further from it.
MeshData rockMesh(unsigned seed, int sectors) {
    const MeshData ball = lathed(arc(1, 180, sectors / 2), sectors);
    std::vector<Vec3f> vertices;
    for (const Vec3f& vertex : ball.vertices) {
        const Vec3 direction = Vec3(vertex) - Vec3(0, 1, 0);
        std::minstd_rand random(seed +
                                static_cast<unsigned>(dot(round(100.0 * direction) + 100.0, Vec3(1, 211, 44'521))));
        random.discard(3);
        vertices.emplace_back(direction * Vec3(1, 0.7, 1) * (0.85 + 0.0003 * static_cast<double>(random() % 1000)));
    }
    return {Points(std::move(vertices)), ball.triangles};
}

/// How far a small ball that just clears the triangles gets into the hulls, and how far it stays off them if it just
/// does not. Both are shares of the mesh's size.
std::pair<double, double> errorsOf(const MeshData& data) {
    const MeshPointer mesh = Mesh::shared(data);
    const double size = largest(mesh->bounds().size());
    const auto hulls = looseCollider(data);
    const auto triangles = cook({.type = ColliderType::Mesh, .sources = {sourceOf(data)}});
    const auto ball = cook({.sources = {{{ShapeType::Sphere, primitive::sphere(), Vec3(0.1 * size)}}}});
    const double side = volumeWithin(*mesh) < 0 ? -1 : 1;
    double deepest = 0;
    double missed = 0;
    spreadOver(*mesh, 300, [&](const Vec3& point, const Vec3& normal) {
        const PosedCollider clear{ball.get(), {point + side * 0.0501 * size * normal}};
        if (overlaps(clear, {triangles.get(), {}}))
            return;
        deepest = std::max(deepest, penetration(clear, {hulls.get(), {}}).value_or(Touch()).distance);
        missed = std::max(missed, sweep(clear, -side * normal, size, {hulls.get(), {}}).value_or(Touch{size}).distance);
    });
    return {deepest / size, missed / size};
}

double heightAt(const Collider& collider, double x, double z = 0) {
    return 10 - trace({{x, 10, z}, {0, -1, 0}}, collider, {}).entry.value_or(Intersection{infinity}).distance;
}

/// Turned 45 degrees below something that is stretched three times along X.
const Placement sheared = Placement{.stretch = diagonal({3, 1, 1})}.child({.rotation = quatFromEuler({0, 0, 45})});

} // namespace

class HollowsTest : public QObject {
    Q_OBJECT

private slots:
    void hullsStayWithinAHundredthOfAMesh_data() {
        QTest::addColumn<MeshData>("mesh");
        QTest::addColumn<int>("mostHulls");
        const Mat3 slant = mat3_cast(quatFromEuler({25, 10, 35}));
        const auto row = [](const char* name, const MeshData& mesh, int most) { QTest::newRow(name) << mesh << most; };
        row("cup", cupMesh(), 17);
        row("cup of 2 mm", *mapped(Mesh(cupMesh()), Mat3(0.01)), 17);
        row("cup of 200 m at a slant", *mapped(Mesh(cupMesh()), 1000.0 * slant), 17);
        row("bowl", bowlMesh(90), 128);
        row("saucer", bowlMesh(25), 64);
        row("ring", *primitive::torus(0.2), 32);
        row("washer", lathed({{0.3, 0}, {1, 0}, {1, 0.05}, {0.3, 0.05}, {0.3, 0}}), 24);
        row("bead", lathed({{0.15, 0}, {1, 0}, {1, 2}, {0.15, 2}, {0.15, 0}}), 24);
        row("crate", lathed({{0, 0}, {3, 0}, {3, 2}, {2.8, 2}, {2.8, 0.2}, {0, 0.2}}, 4), 5);
        row("crate of sheets", lathed({{0, 0}, {3, 0}, {3, 2}}, 4), 5);
        row("block with a recess", lathed({{0, 0}, {7, 0}, {7, 5}, {5, 5}, {5, 4.3}, {0, 4.3}}, 4), 5);
        row("L", barMesh({{0, 1}, {0, 0}, {1, 0}}, {{0.2, 1}, {0.2, 0.2}, {1, 0.2}}, 0.3), 2);
        row("hook", barMesh(arc(1, 270, 20), arc(0.85, 270, 20), 0.15), 20);
    }

    void hullsStayWithinAHundredthOfAMesh() {
        QFETCH(const MeshData, mesh);
        QFETCH(const int, mostHulls);
        const auto [intrusion, shortfall] = errorsOf(mesh);
        VERIFY_NEAR(intrusion, 0, 0.01);
        VERIFY_NEAR(shortfall, 0, 0.005);
        QVERIFY(std::ssize(looseCollider(mesh)->parts) <= mostHulls);
    }

    void whatIsNearlyConvexIsOneHull() {
        for (unsigned seed = 0; seed < 30; ++seed)
            QCOMPARE(looseCollider(rockMesh(seed, 6 + 6 * static_cast<int>(seed % 3)))->parts.size(), 1U);
        for (const MeshPointer& mesh : {primitive::sphere(), primitive::box(), primitive::cone(), primitive::plane()})
            QCOMPARE(looseCollider(*mesh)->parts.size(), 1U);
    }

    void separateSolidsInOneMeshAreAHullEach() {
        const MeshData both = lathed({{0, 0}, {1, 0}, {1, 0.5}, {0, 0.5}, {0, 1}, {0.3, 1}, {0.3, 3}, {0, 3}});
        const auto collider = looseCollider(both);
        QCOMPARE(collider->parts.size(), 2U);
        VERIFY_NEAR(collider->mass.volume / std::numbers::pi, 0.5 + 0.09 * 2, 0.005);
    }

    void halvesThatCloseAroundABallAreSolid() {
        const std::vector<Vec2> profile = arc(1, 180, 16);
        const auto collider = cook({.dynamic = true,
                                    .sources = {sourceOf(lathed({profile.begin(), profile.begin() + 9})),
                                                sourceOf(lathed({profile.begin() + 8, profile.end()}))}});
        QCOMPARE(collider->parts.size(), 1U);
        VERIFY_NEAR(collider->mass.volume, 4 * std::numbers::pi / 3, 0.1);
    }

    void aMeshIsDecomposedOnceForAnyScaleOrPlaceEvenIfNobodyHoldsIt() {
        const std::weak_ptr<const Decomposition> first = looseCollider(cupMesh())->decompositions.at(0);
        const auto copy = cook({.dynamic = true,
                                .sources = {{{ShapeType::Box, primitive::box()}}, sourceOf(cupMesh(), sheared)},
                                .offset = {1, 2, 3},
                                .bodyScale = {2, -3, 4}});
        QVERIFY(copy->decompositions.at(0) == first.lock());
    }

    void aShearedShapeIsHitAndWeighedAsItIsDrawn() {
        for (const bool dynamic : {false, true}) {
            for (const ShapeType type : {ShapeType::Box, ShapeType::Mesh}) {
                const auto block = cook({.dynamic = dynamic, .sources = {{{type, primitive::box()}, sheared}}});
                VERIFY_NEAR(heightAt(*block, 1), std::sqrt(0.5) - 1.0 / 3, 1e-6);
                VERIFY_NEAR(block->bounds.max, Vec3(3 * std::sqrt(0.5), std::sqrt(0.5), 0.5), 1e-6);
            }
        }
        // A cube spreads alike in all directions, so turning it first makes no difference.
        const auto block = cook({.dynamic = true, .sources = {{{ShapeType::Box, primitive::box()}, sheared}}});
        VERIFY_NEAR(block->mass.volume, 3, 1e-9);
        VERIFY_NEAR(block->mass.inertia * Vec3(1, 2, 3), Vec3(2, 2 * 10, 3 * 10) / 12.0, 1e-9);
    }

    void aShearedBallIsAnExactEllipsoid() {
        const auto ball = cook({.sources = {{{ShapeType::Sphere, primitive::sphere()}, sheared}}});
        VERIFY_NEAR(heightAt(*ball, 0.9), 0.4, 1e-9);
        VERIFY_NEAR(ball->bounds.max, Vec3(1.5, 0.5, 0.5), 1e-9);
    }

    void theHullsOfAMeshBendWithIt() {
        const MeshPointer rest = Mesh::shared(cupMesh());
        std::vector<Vec3f> flared(rest->vertices.begin(), rest->vertices.end());
        for (Vec3f& vertex : flared)
            vertex = {vertex.x * (1 + 5 * vertex.y), 2 * vertex.y, vertex.z * (1 + 5 * vertex.y)};
        const Shape now{ShapeType::Mesh, Mesh::shared({Points(flared), rest->triangles})};
        const auto collider = cook({.dynamic = true, .sources = {{now, {}, true, rest}}});
        QCOMPARE(collider->parts.size(), looseCollider(cupMesh())->parts.size());
        VERIFY_NEAR(heightAt(*collider, 0.05), 0.04, 0.002);
        VERIFY_NEAR(heightAt(*collider, 0.22), 0.4, 0.002);
        VERIFY_NEAR(collider->mass.volume, volumeWithin(*now.mesh), 1e-9);
    }
};

ORRERY_SUITE(HollowsTest)

} // namespace orrery::test

#include "hollows_test.moc"
