#include "engine/core/chunk_table.h"
#include "engine/core/primitive_meshes.h"
#include "engine/core/text.h"
#include "tests/support/suite.h"

#include <map>
#include <numbers>
#include <random>

namespace orrery::test {

class DataTest : public QObject {
    Q_OBJECT

    using Table = ChunkTable<NodeId, int>;

    /// Positive if the triangles face outwards.
    static double volumeOf(const Mesh& mesh) {
        double volume = 0;
        for (const Triangle& corners : mesh.triangles)
            volume += determinant(Mat3(mesh.vertices[corners.x], mesh.vertices[corners.y], mesh.vertices[corners.z]));
        return volume / 6;
    }

private slots:
    void aTableBehavesLikeAMapAndItsCopiesNeverChange() {
        std::mt19937 random(1);
        Table table;
        std::map<NodeId, int> expected;
        std::vector<std::pair<Table, std::map<NodeId, int>>> history;
        for (int edit = 0; edit < 3000; ++edit) {
            const NodeId id{static_cast<std::int64_t>(random() % 40 * 37)};
            if (random() % 2 == 0) {
                table.erase(id);
                expected.erase(id);
            } else {
                table.set(id, std::make_shared<const int>(edit));
                expected[id] = edit;
            }
            if (edit % 100 == 0)
                history.emplace_back(table, expected);
        }
        for (const auto& [copy, content] : history) {
            QCOMPARE(copy.size(), content.size());
            auto next = content.begin();
            copy.forEach([&](int value) { QCOMPARE(value, next++->second); });
            for (const auto& [id, value] : content)
                QCOMPARE(*copy.find(id), value);
        }
    }

    void differencesAreTheEntriesThatWereWritten() {
        Table before;
        for (int id = 0; id < 1000; ++id)
            before.set(NodeId{id}, std::make_shared<const int>(id));
        Table after = before;
        after.set(NodeId{5}, std::make_shared<const int>(55));
        after.erase(NodeId{700});
        after.set(NodeId{9000}, std::make_shared<const int>(9));

        std::vector<std::pair<int, int>> found;
        Table::forEachDifference(before, after, [&](const int* old, const int* now) {
            found.emplace_back(old ? *old : -1, now ? *now : -1);
        });
        QCOMPARE(found, (decltype(found){{5, 55}, {700, -1}, {-1, 9}}));
    }

    void equalMeshesAreOneObject() {
        const auto triangle = [](float height) {
            return Mesh::shared({Points({{0, 0, 0}, {1, 0, 0}, {0, height, 0}}), Triangles({Triangle(0, 1, 2)})});
        };
        const MeshPointer first = triangle(1);
        QVERIFY(triangle(1) == first);
        QVERIFY(triangle(2) != first);
    }

    void primitivesEncloseTheirVolumeAndFaceOutwards() {
        using std::numbers::pi;
        const std::vector<std::pair<MeshPointer, double>> solids{
            {primitive::box(), 1},
            {primitive::sphere(), pi / 6},
            {primitive::cylinder(), pi / 4},
            {primitive::cone(), pi / 12},
            {primitive::pyramid(), 1.0 / 3},
            {primitive::prism(4), 0.5},
            {primitive::capsule(3), pi / 6 + pi / 2},
            {primitive::torus(0.25), 2 * pi * pi / 16},
        };
        for (const auto& [mesh, volume] : solids) {
            VERIFY_NEAR(volumeOf(*mesh), volume, 0.015 * volume);
            for (const Triangle& corners : mesh->triangles) {
                const Vec3f first = mesh->vertices[corners.x];
                const Vec3f face = cross(mesh->vertices[corners.y] - first, mesh->vertices[corners.z] - first);
                QVERIFY(dot(normalize(face), mesh->normals[corners.x]) > 0.9F);
            }
        }
    }

    void aLineThroughASharedCornerStillHits() {
        const Mesh& sphere = *primitive::sphere();
        for (const Vec3f& vertex : sphere.vertices)
            VERIFY_NEAR(sphere.intersect({3.0 * Vec3(vertex), -Vec3(vertex)}).value_or(Intersection()).distance, 2,
                        1e-9);
    }

    void numbersPrintWithoutNoise() {
        QCOMPARE(formatNumber(2.50001), "2.5");
        QCOMPARE(formatNumber(100), "100");
        QCOMPARE(formatNumber(100, 0), "100");
        QCOMPARE(formatNumber(-1e-9), "0");
        QCOMPARE(formatVector({1, -0.25, 1.0 / 3}, 2), "1, -0.25, 0.33");
        QCOMPARE(formatCount(1, "body", "bodies") + formatCount(0, "body", "bodies"), "1 body0 bodies");
    }

    void onlyWholeFiniteNumbersParse() {
        QVERIFY(parseNumber(" +1.5e2 ") == 150);
        QVERIFY(parseNumbers("1, -2,.5", ',') == std::vector<double>({1, -2, 0.5}));
        for (const char* text : {"", "1m", "nan", "inf", "1e999", "1,5", "1 2"})
            QVERIFY2(!parseNumber(text), text);
        QVERIFY(!parseNumbers("1,,2", ','));
    }
};

ORRERY_SUITE(DataTest)

} // namespace orrery::test

#include "data_test.moc"
