#include "engine/io/json/json.h"
#include "engine/io/scene_format.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/shape.h"
#include "engine/timeline/timeline.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <set>

namespace orrery::test {

/// tests/io/formats has a file of each format version, and all hold the same scene as far as their version can.
/// Once a version is released, its file stays as it is.
class FormatsTest : public QObject {
    Q_OBJECT

    static std::string textOf(int version) {
        return must(readFile(QString("tests/io/formats/%1.orrery").arg(version))).toStdString();
    }

    /// The numbers are worked out from the manual, and not taken from the program.
    static void checkMeaning(const Scene& scene) {
        const auto timeline = std::make_shared<const Timeline>(scene);
        const auto node = [&](std::string_view path) -> const Node& { return scene.node(idIn(scene, path)); };
        const auto occurrence = [&](std::string_view path) {
            return timeline->occurrences().find(pathIn(scene, path));
        };
        const auto place = [&](std::string_view path, double time, const Vec3& point) {
            return timeline->placementAt(occurrence(path), time).apply(point);
        };
        VERIFY_NEAR(place("/Moon/Crate", 0, {1, 1, 0}), Vec3(10, 4, -1), 1e-9);
        VERIFY_NEAR(place("/Keyed", 1, {1, 0, 0}), Vec3(2, 0, -1), 1e-9);
        VERIFY_NEAR(valueAt(node("/Keyed"), attr::opacity, 7.5), 0.75, 1e-9);
        QVERIFY(valueAt(node("/Keyed"), attr::bodyType, 1) == BodyType::Dynamic);
        QCOMPARE(node("/Flatland").attributes.entries().front().value, Value(Vec3(0, -5, 0)));
        QCOMPARE(node("/Moon/Hinge").get(attr::jointA), node("/Moon/Crate").id);
        QVERIFY(scene.isShared(node("/Wall/Trim").id));
        QCOMPARE(Vec3(node("/Model/Wire").get(attr::shapeVertices)[69]), Vec3(69, 34.5, -69));
        QCOMPARE(scene.materialOf(node("/Moon/Crate")).get(attr::texture)[1], std::uint8_t{'P'});

        // The clip is 2 s into its second pass: its bone has risen by 8, and its morph is half applied.
        const Tableau tableau = timeline->at(1 + (9.75 + 2) / 2);
        const std::size_t skin = occurrence("/Model/Skin");
        const Vec3 vertex(tableau.shapeOf(timeline->surfacesBelow(skin).front()).mesh->vertices[1]);
        VERIFY_NEAR(tableau.placementOf(skin).apply(vertex), Vec3(2, 8, 0), 1e-5);
    }

private slots:
    void theFileOfEachVersionOpensWholeAndMeansTheSame() {
        for (int version = 1; version <= sceneFormatVersion; ++version) {
            QCOMPARE(must(parseJson(textOf(version))).value("orrery", 0), version);
            const LoadedScene loaded = must(readScene(textOf(version)));
            QCOMPARE(fmt::to_string(fmt::join(loaded.warnings, "; ")), "");
            checkMeaning(loaded.scene);
        }
    }

    void theNewestFileIsSavedAsItIs() {
        const std::string text = textOf(sceneFormatVersion);
        const std::string saved = writeScene(must(readScene(text)).scene);
        QCOMPARE(Json::diff(must(parseJson(text)), must(parseJson(saved))).dump(), "[]");
    }

    void theNewestFileUsesEverything() {
        const std::string text = textOf(sceneFormatVersion);
        const Scene scene = must(readScene(text)).scene;
        std::set<const AttributeInfo*> attributes;
        std::set<std::string> names;
        const auto note = [&](const Entity& entity) {
            for (const auto& entry : entity.attributes.entries())
                attributes.insert(entry.attribute);
        };
        note(scene.settings());
        scene.materials().forEach(note);
        scene.nodes().forEach([&](const Node& node) {
            note(node);
            names.emplace(nameOf(node.type));
            for (const Track& track : node.tracks)
                for (const Key& key : track.keys)
                    names.insert(key.ease.name());
        });

        std::string missing;
        const auto require = [&](bool isUsed, std::string_view name) {
            missing += isUsed ? "" : fmt::format("{} ", name);
        };
        for (const AttributeInfo* attribute : attributeTable())
            require(attributes.contains(attribute), attribute->name);
        for (const std::string_view type : nodeTypeNames)
            require(names.contains(std::string(type)), type);
        for (const Ease& ease : Ease::all())
            require(names.contains(ease.name()), ease.name());
        for (const char* field : {"in_tangent", "out_tangent", "times", "in_tangents", "out_tangents", "channels"})
            require(text.find(fmt::format("\"{}\":", field)) != std::string::npos, field);
        QCOMPARE(missing, "");
    }
};

ORRERY_SUITE(FormatsTest)

} // namespace orrery::test

#include "formats_test.moc"
