#include "engine/authoring/physics/terrain.h"
#include "engine/authoring/transform.h"
#include "engine/geometry/voxels/voxels.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/terrain.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/terrain.h"
#include "engine/timeline/surfaces.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <numeric>
#include <random>
#include <set>

namespace orrery::test {
namespace {

using Rows = std::vector<std::int64_t>;

Node terrainOf(Rows boxes, Rows strokes = {}, const Vec3& hills = Vec3(0)) {
    Node terrain("Ground", NodeType::Terrain);
    terrain.set(attr::terrainFill, Integers(std::move(boxes)));
    terrain.set(attr::terrainStrokes, Integers(std::move(strokes)));
    terrain.set(attr::terrainHills, hills);
    return terrain;
}

/// Hills, boxes and strokes about the origin, where eight chunks meet.
Node randomTerrain(unsigned seed) {
    std::mt19937 random(seed);
    const auto between = [&](int low, int high) {
        return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
    };
    Rows boxes;
    Rows strokes;
    for (int count = 0; count < 3; ++count) {
        const Cell from(between(-9, 1), between(-9, 1), between(-9, 1));
        boxes.insert(boxes.end(),
                     {from.x, from.y, from.z, from.x + between(0, 9), from.y + between(1, 9), from.z + between(1, 9)});
    }
    for (int count = 0; count < 10; ++count)
        strokes.insert(strokes.end(), {between(-6, 6), between(-6, 6), between(-6, 6), between(0, 4), between(0, 1)});
    Node terrain = terrainOf(boxes, strokes, {15, 8, 18});
    terrain.set(attr::terrainHillWidth, 7.0);
    terrain.set(attr::terrainSeed, std::int64_t{seed});
    return terrain;
}

/// Six times the volume, which is negative if the faces look inwards.
double volumeWithin(const Voxels& voxels) {
    double volume = 0;
    for (const MeshPointer& mesh : voxels.meshes())
        for (const Triangle& triangle : mesh->triangles)
            volume +=
                determinant(Mat3(mesh->vertices[triangle.x], mesh->vertices[triangle.y], mesh->vertices[triangle.z]));
    return volume;
}

/// Counts flat triangles, and edges without a twin that runs the other way between the same two points.
int flawsIn(const Voxels& voxels) {
    std::map<std::array<float, 6>, int> balance;
    int flaws = 0;
    for (const MeshPointer& mesh : voxels.meshes()) {
        for (const Triangle& triangle : mesh->triangles) {
            const auto corner = [&](int index) { return mesh->vertices[triangle[index % 3]]; };
            flaws += cross(corner(1) - corner(0), corner(2) - corner(0)) == Vec3f(0) ? 1 : 0;
            for (int side = 0; side < 3; ++side) {
                const Vec3f a = corner(side);
                const Vec3f b = corner(side + 1);
                ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
                --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
            }
        }
    }
    return flaws + static_cast<int>(std::ranges::count_if(balance, [](const auto& edge) { return edge.second != 0; }));
}

int heightAt(const Voxels& voxels, int x, int z) {
    int height = 0;
    while (voxels.isSolid({x, height, z}))
        ++height;
    return height;
}

std::ptrdiff_t meshesOnlyIn(const Voxels& after, const Voxels& before) {
    return std::ranges::count_if(
        after.meshes(), [&](const MeshPointer& mesh) { return std::ranges::count(before.meshes(), mesh) == 0; });
}

const std::string boxInTerrain = R"(
    {"id": 1, "name": "Ground", "type": "terrain", "terrain": {"voxel_size": 0.5, "fill": [[-40, -40, -40, 40, 6, 40]]}},
    {"id": 2, "name": "Box", "position": [0.2, -3, 0.1], "shape": {"type": "box"}})";

} // namespace

class TerrainTest : public QObject {
    Q_OBJECT
private slots:
    void cellsFollowHillsThenBoxesThenStrokesAndTheMeshEnclosesThem() {
        for (unsigned seed = 0; seed < 12; ++seed) {
            const Node terrain = randomTerrain(seed);
            Node landscape = terrain;
            landscape.attributes.reset(attr::terrainFill);
            landscape.attributes.reset(attr::terrainStrokes);
            const auto hills = Voxels::of(terrainOf(landscape));
            const auto voxels = Voxels::of(terrainOf(terrain));
            const auto boxes = terrainOf(terrain).boxes();
            const auto dabs = terrainOf(terrain).dabs();

            int wrong = 0;
            int count = 0;
            Bounds bounds;
            CellBox{Cell(-11), Cell(12)}.forEach([&](const Cell& cell) {
                bool solid = hills->isSolid(cell);
                for (const CellBox& box : boxes)
                    solid |= !box.within({cell, cell + 1}).isEmpty();
                for (const Dab& dab : dabs)
                    solid = distance(Vec3(cell), Vec3(dab.centre)) <= dab.radius + 0.5 ? dab.solid : solid;
                wrong += voxels->isSolid(cell) != solid ? 1 : 0;
                if (solid) {
                    ++count;
                    bounds.add({Vec3(cell), Vec3(cell + 1)});
                }
            });
            QCOMPARE(wrong, 0);
            QCOMPARE(voxels->bounds().min, bounds.min);
            QCOMPARE(voxels->bounds().max, bounds.max);
            QCOMPARE(volumeWithin(*voxels), 6.0 * count);
            QCOMPARE(flawsIn(*voxels), 0);
        }
    }

    void hillsCoverTheirAreaAndDependOnTheSeedAlone() {
        Node terrain = terrainOf({}, {}, {70, 40, 67});
        const auto hills = Voxels::of(terrainOf(terrain));
        QCOMPARE(hills->bounds().min, Vec3(-35, 0, -33));
        QCOMPARE(hills->bounds().max, Vec3(35, hills->bounds().max.y, 34));
        std::multiset<int> heights;
        CellBox{{-35, 0, -33}, {35, 1, 34}}.forEach(
            [&](const Cell& cell) { heights.insert(heightAt(*hills, cell.x, cell.z)); });
        QVERIFY(*heights.begin() >= 1 && *heights.begin() < 10);
        QVERIFY(*heights.rbegin() > 30 && *heights.rbegin() <= 40);
        const int cells = std::accumulate(heights.begin(), heights.end(), 0);
        QCOMPARE(volumeWithin(*hills), 6.0 * cells);
        QCOMPARE(flawsIn(*hills), 0);
        QCOMPARE(cells, 85'895); // Saved sculpting relies on a seed's hills never changing.

        terrain.set(attr::terrainSeed, std::int64_t{1});
        QVERIFY(volumeWithin(*Voxels::of(terrainOf(terrain))) != volumeWithin(*hills));
        QCOMPARE(Voxels::of(terrainOf(terrainOf({}, {}, {4, 0, 4})))->bounds().size(), Vec3(4, 1, 4));
    }

    void facesMergeAndOnlyTheOutsideHasAny() {
        QCOMPARE(
            Voxels::of(terrainOf(terrainOf({2, 2, 2, 9, 5, 20, 9, 2, 2, 30, 5, 20})))->meshes()[0]->triangles.size(),
            12U);
        const auto cube = Voxels::of(terrainOf(terrainOf({-64, -64, -64, 64, 64, 64})));
        QCOMPARE(cube->meshes().size(), 4U * 4 * 4 - 2 * 2 * 2);
        QVERIFY(cube->isSolid({-1, 0, 31}) && cube->isSolid({63, -64, 63}) && !cube->isSolid({64, 0, 0}));
        const auto apart =
            Voxels::of(terrainOf(terrainOf({-1'000'000, 0, 0, -999'999, 1, 1}, {1'000'000, 5, -1'000'000, 0, 1})));
        QCOMPARE(apart->meshes().size(), 2U);
        QVERIFY(apart->isSolid({-1'000'000, 0, 0}) && apart->isSolid({1'000'000, 5, -1'000'000}));
        QVERIFY(!apart->isSolid(Cell(0)) && !apart->isSolid(Cell(std::numeric_limits<int>::min())));
        const auto gone = Voxels::of(terrainOf(terrainOf({0, 0, 0, 2, 2, 2}, {0, 0, 0, 5, 0})));
        QVERIFY(gone->meshes().empty() && gone->bounds().isEmpty() && !gone->isSolid(Cell(0)));
    }

    void anEditRebuildsOnlyTheChunksThatItTouches() {
        const Vec3 size(128, 20, 128);
        Node terrain = terrainOf({}, {}, size);
        const auto before = Voxels::of(terrainOf(terrain));
        terrain.set(attr::position, Vec3(1, 2, 3));
        terrain.set(attr::terrainVoxelSize, 2.0);
        QVERIFY(Voxels::of(terrainOf(terrain)) == before);

        const auto dug = Voxels::of(terrainOf(terrainOf({}, {16, 2, 16, 3, 0}, size)));
        QVERIFY(dug->key() != before->key());
        QCOMPARE(meshesOnlyIn(*dug, *before), 1);
        const auto besideASeam = Voxels::of(terrainOf(terrainOf({}, {16, 2, 16, 3, 0, -32, 0, -16, 0, 0}, size)));
        QCOMPARE(meshesOnlyIn(*besideASeam, *dug), 2);
        QCOMPARE(volumeWithin(*besideASeam), volumeWithin(*dug) - 6);
        QCOMPARE(meshesOnlyIn(*Voxels::of(terrainOf(terrainOf({40, 0, 40, 44, 25, 44}, {}, size))), *before), 1);
    }

    void nonsenseAndExcessAreRefused() {
        VERIFY_FAILS(checkTerrain(terrainOf({0, 0, 0, 1, 1, 1, 0, 3, 0, 1, 2, 1})),
                     "box 2 of terrain.fill is reversed");
        VERIFY_FAILS(checkTerrain(terrainOf({}, {0, 0, 0, -1, 1})), "stroke 1 of terrain.strokes has a radius of -1");
        VERIFY_FAILS(checkTerrain(terrainOf({}, {0, 0, 0, 65, 0})), "from 0 to 64");
        VERIFY_FAILS(checkTerrain(terrainOf({}, {0, 0, 0, 1, 2})), "1 to add or 0 to remove");
        const int far = 1'000'000;
        VERIFY_FAILS(checkTerrain(terrainOf({-far, -far, -far, far, far, far})), "more than 16384 chunks");
        VERIFY_FAILS(checkTerrain(terrainOf({}, {}, Vec3(4096))), "too much surface");

        const Rows twice{0, 0, 0, 3200, 1, 3200, 0, 1, 0, 3200, 2, 3200};
        QVERIFY(checkTerrain(terrainOf(twice)).has_value());
        VERIFY_FAILS(checkTerrain(terrainOf({0, 0, 0, 3200, 1, 3200, 0, -1, 0, 3200, 0, 3200})), "16384 chunks");
        Rows strokes;
        for (int count = 0; count < 2001; ++count)
            strokes.insert(strokes.end(), {16, 16, 16, 64, 0});
        VERIFY_FAILS(checkTerrain(terrainOf({}, strokes)), "too many boxes and strokes");

        const Scene scene = sceneOf(boxInTerrain);
        VERIFY_FAILS(sculpt(scene, pathIn(scene, "/Ground"), std::array{Dab{.radius = 100}}), "radius of 100");
        VERIFY_FAILS(sculpt(scene, pathIn(scene, "/Box"), {}), "is not terrain");
    }

    void aLineFindsTheCellsOnBothSidesOfTheNearestFace() {
        const auto voxels = Voxels::of(terrainOf(terrainOf({-70, 0, 0, -60, 2, 2, 60, 0, 0, 70, 2, 2})));
        const auto faceAlong = [&](const Line& line) { return firstFace(*voxels, line).value_or(VoxelFace()); };
        QCOMPARE(faceAlong({{-99, 1.5, 0.5}, {2, 0, 0}}).solid, Cell(-70, 1, 0));
        QCOMPARE(faceAlong({{99, 1.5, 0.5}, {-1, 0, 0}}).empty, Cell(70, 1, 0));
        QVERIFY(!firstFace(*voxels, {{0, 9, 0}, {0, -1, 0}}));
    }

    void itsChunksCountAsOneSurface() {
        const Scene scene = sceneOf(boxInTerrain);
        const Tableau tableau = std::make_shared<const Timeline>(scene)->at(0);
        for (const double side : {-1, 1}) {
            const auto hits = surfacesAlong(tableau, {{30 * side, 1.1, 1.2}, {-side, 0, 0}});
            QCOMPARE(hits.size(), 1U);
            QCOMPARE(hits[0].distance, 10.0);
        }
    }

    void aBuriedMobIsDroppedOntoTheSurface() {
        for (const char* start : {"/Box:position=0.2,-3,0.1", "/Box:position=0.2,9,0.1"}) {
            const Scene scene = with(sceneOf(boxInTerrain), start);
            const Scene dropped = must(
                dropToSurface(std::make_shared<const Timeline>(scene)->at(0), std::array{pathIn(scene, "/Box")}, {}));
            VERIFY_NEAR(dropped.node(idIn(scene, "/Box")).get(attr::position), Vec3(0.2, 3.5, 0.1), 1e-6);
        }
    }

    void theHeroOfTheExampleCrossesTheHillAndJumpsTheGap() {
        Played played(must(openScene("resources/examples/terrain_and_character.orrery")).scene);
        VERIFY_NEAR(played.position("/Hero", 11), Vec3(12.25, 4.3, 1.125), 0.8);
    }
};

ORRERY_SUITE(TerrainTest)

} // namespace orrery::test

#include "terrain_test.moc"
