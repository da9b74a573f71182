#include "tests/support/suite.h"
#include "tests/viewer/card.h"
#include "viewer/inspector/row_relevance.h"

#include <numbers>

namespace orrery::test {
namespace {

constexpr std::string_view mirroredSecondUvs = R"(, "second_uvs": [[1, 1], [0, 1], [0, 0], [1, 0]])";

} // namespace

/// How maps lie on a surface, and the parts of a material beyond metal and roughness.
class MapsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<HeadlessRenderer> headless_;

    Vec3 seen(const Scene& scene, const Vec3& point = Vec3(0), const Orbit& orbit = front) {
        return levelsAt(*headless_, pictureOf(scene, orbit), point);
    }

private slots:
    void initTestCase() { headless_ = must(HeadlessRenderer::create()); }
    void cleanupTestCase() { headless_.reset(); }

    void aMapIsTiledThenTurnedThenMoved() {
        const std::string image = stripes({Qt::red, Qt::green, Qt::blue, Qt::white});
        // The point has the UVs (0.125, 0.625).
        for (const auto& [layout, expected] :
             {std::pair(R"("color_offset": [0, 0.5])", Vec3(255, 0, 0)),
              {R"("color_offset": [0.25, 0])", {0, 255, 0}},
              {R"("color_tiling": [5, 1])", {0, 0, 255}},
              {R"("color_rotation": 90)", {0, 0, 255}},
              {R"("color_rotation": 90, "color_tiling": [1, 0.2], "color_offset": [0.25, 0])", {0, 255, 0}},
              {R"("color_on_second_uvs": true)", Vec3(255)},
              {R"("color_offset": [1.25, 0], "color_wrap_u": "clamp")", Vec3(255)},
              {R"("color_offset": [1.25, 0], "color_wrap_u": "repeat", "texture_wrap_u": "clamp")", {0, 255, 0}}}) {
            const Scene scene =
                cardScene(fmt::format(R"(, "unlit": true, "pixelated": true, "texture": {}, {})", image, layout),
                          mirroredSecondUvs);
            VERIFY_NEAR(seen(scene, {-0.75, -0.25, 0}), expected, 1);
        }
    }

    void eachMapHasItsOwnUvsAndFilter() {
        const Scene scene = with(cardScene(fmt::format(R"(, "texture": {0}, "emissive_texture": {0},
                "emissive": [1, 1, 1], "emissive_on_second_uvs": true, "emissive_filter": "pixelated")",
                                                       stripes({Qt::red, Qt::blue})),
                                           mirroredSecondUvs),
                                 "/Sun:light.intensity=0");
        VERIFY_NEAR(seen(scene, {-0.1, 0, 0}), Vec3(0, 0, 255), 1);
        VERIFY_NEAR(seen(with(scene, "/Card:shape.second_uvs=[]"), {-0.1, 0, 0}), Vec3(255, 0, 0), 1);
    }

    void theShadowOfAMaskFollowsItsCutoffAndItsLayout() {
        const auto isShaded = [this](const std::string& mask, double x) {
            const Scene scene = sceneOf(floorNode + R"(, {"id": 1, "position": [0, 2, 0], "material": 1,
                    "shape": {"type": "plane", "size": [2, 1, 2]}}, {"id": 2, "type": "light", "rotation": [-90, 0, 0]})",
                                        R"("materials": [{"id": 1, "alpha_mode": "mask")" + mask + "}]");
            return seen(scene, {x, 0, 0}, {.target = Vec3(0), .yaw = 0, .pitch = -20}).r < 190;
        };
        QVERIFY(isShaded(R"(, "alpha_cutoff": 1)", 0));
        QVERIFY(!isShaded(R"(, "alpha_cutoff": 1.1)", 0));
        const std::string moved =
            R"(, "pixelated": true, "color_offset": [0.5, 0], "texture": )" + stripes({Qt::white, Qt::transparent});
        QVERIFY(isShaded(moved, 0.5) && !isShaded(moved, -0.5));
    }

    void specularAndIorSetWhatAPlasticReflects() {
        // Head on and at a roughness of 1, a black surface returns a quarter of its reflectance.
        for (const auto& [more, reflectance] :
             {std::pair<std::string, Vec3>(R"("specular": 0)", Vec3(0)),
              {R"("specular": 0.5, "specular_tint": [100, 10, 0])", {0.5, 0.2, 0}},
              {R"("ior": 3)", Vec3(0.25)},
              {R"("ior": 0, "specular_texture": )" + stripes({QColor(0, 0, 0, 51)}), Vec3(0.2)},
              {R"("ior": 0, "specular_tint_texture": )" + stripes({Qt::green}), {0, 1, 0}}})
            VERIFY_NEAR(seen(cardScene(R"(, "color": [0, 0, 0], "roughness": 1, )" + more)),
                        levelsOfLight(reflectance / 4.0), 1.5);
        const std::string metal = R"(, "metallic": 1, "roughness": 1)";
        QCOMPARE(seen(cardScene(metal + R"(, "specular": 0)")), seen(cardScene(metal)));
    }

    void sheenFollowsTheCharlieDistribution() {
        const double angle = glm::radians(70.0);
        const double fibres = (2 + 1 / 0.64) * std::pow(std::sin(angle / 2), 1 / 0.64) / (2 * std::numbers::pi);
        const double share = std::numbers::pi * fibres / 4 * std::cos(angle);
        const auto cloth = [this](const std::string& more) {
            return seen(with(cardScene(R"(, "color": [0, 0, 0], "specular": 0, "sheen": [1, 1, 0], )" + more),
                             "/Sun:rotation=[0,70,0]"));
        };
        VERIFY_NEAR(cloth(R"("sheen_roughness": 0.8)"), levelsOfLight({share, share, 0}), 1.5);
        VERIFY_NEAR(cloth(fmt::format(R"("sheen_roughness": 1, "sheen_texture": {0}, "sheen_roughness_texture": {0})",
                                      stripes({QColor(255, 0, 255, 204)}))),
                    levelsOfLight({share, 0, 0}), 1.5);
    }

    void anImageOfAnyKindShowsAtEightThousandPixels() {
        for (const QImage::Format format :
             {QImage::Format_Grayscale8, QImage::Format_Indexed8, QImage::Format_Grayscale16}) {
            QImage image(8192, 4200, format);
            if (format == QImage::Format_Indexed8)
                image.setColorTable({qRgb(90, 90, 90), qRgb(255, 0, 0)});
            image.fill(QColor(90, 90, 90));
            VERIFY_NEAR(seen(cardScene(R"(, "unlit": true, "texture": )" + textureOf(image))), Vec3(90), 1);
        }
    }

    void aShrunkImageKeepsTheColourUnderItsAlpha() {
        QImage clear(8192, 4, QImage::Format_ARGB32);
        clear.fill(qRgba(20, 200, 90, 0));
        QImage palette(clear.size(), QImage::Format_Indexed8);
        palette.setColorTable({clear.pixel(0, 0)});
        palette.fill(0);
        for (const QImage& image : {clear, palette, clear.convertToFormat(QImage::Format_RGBA64)})
            VERIFY_NEAR(seen(cardScene(R"(, "unlit": true, "texture": )" + textureOf(image))), Vec3(20, 200, 90), 1);
    }

    void theInspectorListsOnlyTheDetailsInUse() {
        const auto rowsOf = [](const std::string& members) {
            const Scene scene = cardScene(members);
            const Material& material = scene.materialOf(scene.node(idIn(scene, "/Card")));
            QStringList names;
            for (const Reading& row : relevantRows(attributesOf(material, Owner::Material), material))
                if (row.attribute->section == "Maps")
                    names << toQt(row.attribute->name);
            return names;
        };
        QCOMPARE(rowsOf("").join(' '),
                 "texture metallic_roughness_texture normal_texture emissive_texture occlusion_texture");
        const std::string bumpy = R"(, "normal_texture": )" + stripes({Qt::blue});
        const auto ofBumps = [&](const char* more) { return rowsOf(bumpy + more).filter("normal_").join(' '); };
        QCOMPARE(ofBumps(""), "normal_texture normal_scale normal_tiling");
        QCOMPARE(ofBumps(R"(, "normal_tiling": [2, 2])"),
                 "normal_texture normal_scale normal_tiling normal_offset normal_rotation");
        QCOMPARE(ofBumps(R"(, "normal_wrap_v": "clamp")"),
                 "normal_texture normal_scale normal_tiling normal_wrap_u normal_wrap_v normal_filter");
        QVERIFY(rowsOf(R"(, "occlusion_texture": )" + stripes({Qt::red})).contains("occlusion_on_second_uvs"));
    }

    void aDrawingIsNoTexture() {
        const QByteArray drawing = R"(<svg width="8" height="8"><rect width="8" height="8" fill="lime"/></svg>)";
        QVERIFY(
            seen(cardScene(fmt::format(R"(, "unlit": true, "texture": {:?})", drawing.toBase64().toStdString()))).g <
            100);
    }
};

ORRERY_SUITE(MapsTest)

} // namespace orrery::test

#include "maps_test.moc"
