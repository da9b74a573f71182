#include "tests/support/suite.h"
#include "tests/viewer/card.h"

namespace orrery::test {
namespace {

const Orbit above{.target = Vec3(0), .yaw = 0, .pitch = -90, .distance = 12, .orthographic = true};

/// The reflectance of glTF's specification times π and the cosine, for an eye along +Z.
Vec3 reflected(const Vec3& base, double metallic, double roughness, const Vec3& toLight,
               const Vec3& normal = {0, 0, 1}) {
    const Vec3 toEye(0, 0, 1);
    const Vec3 half = normalize(toLight + toEye);
    const double alpha2 = std::pow(roughness, 4);
    const double distribution = alpha2 / std::pow(std::pow(dot(normal, half), 2) * (alpha2 - 1) + 1, 2);
    const auto unmasked = [&](double cosine) {
        return 1 / (cosine + std::sqrt(alpha2 + (1 - alpha2) * cosine * cosine));
    };
    const double specular = distribution * unmasked(dot(normal, toLight)) * unmasked(dot(normal, toEye));
    const double grazing = std::pow(1 - dot(toEye, half), 5);
    const Vec3 dielectric = mix(base, Vec3(specular), 0.04 + 0.96 * grazing);
    const Vec3 metal = specular * (base + (1.0 - base) * grazing);
    return mix(dielectric, metal, metallic) * std::max(dot(normal, toLight), 0.0);
}

const Vec3 matteWhite = reflected(Vec3(1), 0, 1, {0, 0, 1});

} // namespace

class ShadingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<HeadlessRenderer> headless_;

    QImage render(const Picture& picture) { return must(headless_->render(picture)); }

    Vec3 seen(const Scene& scene, const Vec3& point = Vec3(0), const Orbit& orbit = front) {
        return levelsAt(*headless_, pictureOf(scene, orbit), point);
    }

private slots:
    void initTestCase() { headless_ = must(HeadlessRenderer::create()); }
    void cleanupTestCase() { headless_.reset(); }

    void directLightFollowsTheGltfModel() {
        const Vec3 base = convertSRGBToLinear(Vec3(0.9, 0.5, 0.2));
        for (const auto& [metallic, roughness] : {std::pair(0.0, 1.0), {0, 0.35}, {1, 0.5}, {0.5, 0.8}}) {
            const Scene scene = cardScene(
                fmt::format(R"(, "color": [0.9, 0.5, 0.2], "metallic": {}, "roughness": {})", metallic, roughness));
            for (const double yaw : {25.0, 70.0}) {
                const Vec3 toLight = quatFromEuler({0, yaw, 0}) * Vec3(0, 0, 1);
                VERIFY_NEAR(seen(with(scene, fmt::format("/Sun:rotation=[0,{},0]", yaw))),
                            levelsOfLight(reflected(base, metallic, roughness, toLight)), 1.5);
            }
        }
    }

    void exposureAndToneMappingShapeWhatGlows() {
        const Scene glowing =
            with(cardScene(R"(, "emissive": [1, 0.5, 0.25], "emissive_strength": 0.5)"), "/Sun:light.intensity=0");
        const Vec3 glow = convertSRGBToLinear(Vec3(1, 0.5, 0.25));
        const Scene neutral = with(glowing, "/:tone_mapping=neutral");
        VERIFY_NEAR(seen(neutral), levelsOfLight(0.5 * glow), 1);
        VERIFY_NEAR(seen(with(glowing, "/:exposure=3")), levelsOfLight(4.0 * glow), 1);

        const double peak = 1 - 0.24 * 0.24 / (4 + 0.24 - 0.76);
        const Vec3 compressed = mix(peak * glow, Vec3(peak), 1 - 1 / (0.15 * (4 - peak) + 1));
        VERIFY_NEAR(seen(with(neutral, "/:exposure=3")), levelsOfLight(compressed), 1);
        const Vec3 filmic = seen(with(glowing, "/:tone_mapping=filmic"));
        QVERIFY(filmic.r - filmic.b > seen(neutral).r - seen(neutral).b + 10);
    }

    void anUnlitSurfaceShowsItsTextureTimesItsVertexColours() {
        const std::string material =
            R"(, "unlit": true, "pixelated": true, "texture": )" + stripes({QColor(200, 30, 8), QColor(10, 128, 250)});
        VERIFY_NEAR(seen(with(cardScene(material), "/:exposure=2"), {-0.1, 0, 0}), Vec3(200, 30, 8), 1);
        const Scene painted =
            cardScene(material, R"(, "colors": [[1, 0.5, 0, 1], [1, 0.5, 0, 1], [1, 0.5, 0, 1], [1, 0.5, 0, 1]])");
        VERIFY_NEAR(seen(painted, {0.1, 0, 0}),
                    levelsOfLight(convertSRGBToLinear(Vec3(10, 128, 250) / 255.0) * Vec3(1, 0.5, 0)), 1.5);
    }

    void texturesWrapAsTheirMaterialSays() {
        const std::string image = stripes({Qt::red, Qt::green, Qt::blue, Qt::white});
        for (const auto& [wrap, expected] :
             {std::pair("repeat", Vec3(0, 255, 0)), {"clamp", Vec3(255)}, {"mirror", Vec3(0, 0, 255)}}) {
            const Scene scene = cardScene(fmt::format(
                R"(, "unlit": true, "pixelated": true, "texture_wrap_u": "{}", "texture": {})", wrap, image));
            VERIFY_NEAR(seen(with(scene, "/Card:shape.uvs=[[0,1],[2,1],[2,0],[0,0]]"), {0.375, 0, 0}), expected, 1);
        }
    }

    void aDistantTextureAveragesItsLight() {
        const Scene scene = cardScene(R"(, "unlit": true, "texture": )" + stripes({Qt::black, Qt::white}));
        VERIFY_NEAR(seen(with(scene, "/Card:shape.uvs=[[0,1],[900,1],[900,0],[0,0]]")), levelsOfLight(Vec3(0.5)), 2);
    }

    void aBrokenImageIsAChequerboardAndAHugeOneIsShrunk() {
        const Scene broken = cardScene(R"(, "unlit": true, "texture": "iVBORw0KGgoAAAAA")");
        QVERIFY(distance(seen(broken, {0.125, 0.125, 0}), seen(broken, {-0.125, 0.125, 0})) > 100);
        QImage wide(16'000, 2, QImage::Format_RGB32);
        wide.fill(QColor(20, 200, 90));
        VERIFY_NEAR(seen(cardScene(R"(, "unlit": true, "texture": )" + textureOf(wide))), Vec3(20, 200, 90), 1);
    }

    void aNormalMapLeansWithItsImageHoweverThatIsMirrored() {
        const Scene scene = with(cardScene(R"(, "roughness": 1, "normal_texture": )" + stripes({QColor(191, 166, 231)}),
                                           R"(, "normals": [[0, 0, 1], [0, 0, 1], [0, 0, 1], [0, 0, 1]])"),
                                 "/Sun:rotation=[-20,45,0]");
        const Vec3 toLight = quatFromEuler({-20, 45, 0}) * Vec3(0, 0, 1);
        const Vec3 lean = normalize(Vec3(191, 166, 231) / 127.5 - 1.0);
        for (const auto& [change, flip] : {std::pair("/Card:scale=[1,1,1]", Vec3(1)),
                                           {"/Card:scale=[-1,1,1]", {-1, 1, 1}},
                                           {"/Card:shape.uvs=[[1,1],[0,1],[0,0],[1,0]]", {-1, 1, 1}},
                                           {"/Card:shape.uvs=[[0,0],[1,0],[1,1],[0,1]]", {1, -1, 1}},
                                           {"/Card:rotation=[0,180,0]", {1, -1, 1}}})
            VERIFY_NEAR(seen(with(scene, change)), levelsOfLight(reflected(Vec3(1), 0, 1, toLight, lean * flip)), 2);
    }

    void mapsSetMetalRoughnessGlowAndOcclusion() {
        const Scene metal = cardScene(R"(, "metallic": 1, "roughness": 1, "metallic_roughness_texture": )" +
                                      stripes({QColor(0, 204, 153)}));
        VERIFY_NEAR(seen(metal), levelsOfLight(reflected(Vec3(1), 0.6, 0.8, {0, 0, 1})), 1.5);
        const Scene glowing =
            cardScene(R"(, "emissive": [1, 1, 0], "emissive_texture": )" + stripes({QColor(90, 180, 255)}));
        VERIFY_NEAR(seen(with(glowing, "/Sun:light.intensity=0")), Vec3(90, 180, 0), 1);

        const auto ambient = [](std::string_view material) {
            const Scene scene = cardScene(material, R"(, "second_uvs": [[1, 1], [0, 1], [0, 0], [1, 0]])");
            return with(with(scene, "/Sun:light.type=ambient"), "/:environment_light=0.5");
        };
        const Vec3 open = convertSRGBToLinear(seen(ambient("")) / 255.0);
        VERIFY_NEAR(open, Vec3(0.4), 0.01);
        const std::string map =
            R"(, "pixelated": true, "occlusion_strength": 0.75, "occlusion_texture": )" + stripes({Qt::black, Qt::red});
        VERIFY_NEAR(seen(ambient(map), {-0.5, 0, 0}), levelsOfLight(0.25 * open), 1.5);
        VERIFY_NEAR(seen(ambient(map + R"(, "occlusion_on_second_uvs": true)"), {-0.5, 0, 0}), levelsOfLight(open),
                    1.5);
        VERIFY_NEAR(seen(cardScene(map + R"(, "roughness": 1)"), {-0.5, 0, 0}), levelsOfLight(matteWhite), 1);
    }

    void alphaCutsOrBlendsOnlyWhenAsked() {
        const auto across = [this](std::string_view mode) {
            const Scene scene =
                cardScene(fmt::format(R"(, "unlit": true, "pixelated": true, "alpha_mode": "{}", "texture": {})", mode,
                                      stripes({QColor(255, 0, 0, 51), QColor(255, 0, 0, 153), Qt::red})));
            return Vec3(seen(scene, {-0.7, 0, 0}).r, seen(scene).r, seen(scene, {0.7, 0, 0}).r);
        };
        VERIFY_NEAR(across("opaque"), Vec3(255), 1);
        VERIFY_NEAR(across("mask"), Vec3(0, 255, 255), 1);
        VERIFY_NEAR(across("blend"), Vec3(51, 153, 255), 1.5);
    }

    void aSingleSidedSurfaceHasNoBackEvenInAMirror() {
        const Scene scene = cardScene(R"(, "unlit": true, "single_sided": true)");
        QCOMPARE(seen(scene), Vec3(255));
        QCOMPARE(seen(with(scene, "/Card:scale=[-1,1,1]")), Vec3(255));
        QCOMPARE(seen(with(scene, "/Card:rotation=[0,180,0]")), Vec3(0));
        QCOMPARE(seen(with(scene, "/Card:scale=[1,1,-1]")), Vec3(0));
    }

    void aLampFadesWithDistanceRangeAndCone() {
        const Scene point =
            with(with(cardScene(R"(, "roughness": 1)"), "/Sun:light.type=point"), "/Sun:position=[0,0,2]");
        VERIFY_NEAR(seen(point), levelsOfLight(matteWhite / 4.0), 1.5);
        VERIFY_NEAR(seen(with(point, "/Sun:light.range=2.5")), levelsOfLight(matteWhite / 4.0 * (1 - std::pow(0.8, 4))),
                    1.5);

        const Scene spot = with(point, "/Sun:light.type=spot");
        const auto at = [](double degrees) { return Vec3(2 * std::tan(glm::radians(degrees)), 0, 0); };
        VERIFY_NEAR(seen(spot, at(16)), seen(point, at(16)), 1);
        QCOMPARE(seen(spot, at(24)), Vec3(0));
        VERIFY_NEAR(seen(with(spot, "/Sun:light.softness=1"), at(16)).r / seen(point, at(16)).r, 0.52, 0.04);
    }

    void lightsBeyondTheLimitStillBrighten() {
        const auto lightFrom = [this](int lamps) {
            std::string nodes = floorNode;
            for (int lamp = 1; lamp <= lamps; ++lamp)
                nodes += fmt::format(R"(, {{"id": {}, "type": "light", "position": [0, 10, 0],
                                           "light": {{"type": "point", "intensity": 0.5}}}})",
                                     lamp);
            const Scene scene = sceneOf(nodes, R"("settings": {"environment_light": 0})");
            return convertSRGBToLinear(seen(scene, Vec3(0), above) / 255.0).r;
        };
        VERIFY_NEAR(lightFrom(30) / lightFrom(10), 3, 0.1);
        QVERIFY(lightFrom(200) > 1.5 * lightFrom(32));
    }

    void everyKindOfLightCastsShadowsThroughWhichAMaskShows() {
        const Scene scene = sceneOf(floorNode + R"(, {"id": 1, "name": "Roof", "position": [1, 2, 0], "material": 1,
                              "shape": {"type": "plane", "size": [2, 1, 2]}},
            {"id": 2, "name": "Lamp", "type": "light", "position": [1, 6, 0], "rotation": [-90, 0, 0],
             "light": {"angle": 90}})",
                                    R"("materials": [{"id": 1, "alpha_mode": "mask", "pixelated": true, "texture": )" +
                                        stripes({Qt::white, Qt::transparent}) + "}]");
        const Orbit low{.target = Vec3(0), .yaw = 0, .pitch = -20};
        for (const std::string type : {"directional", "spot", "point"}) {
            const Scene lit = with(with(scene, "/Lamp:light.type=" + type),
                                   type == "directional" ? "/Lamp:light.intensity=0.5" : "/Lamp:light.intensity=18");
            const Scene shadowless = with(lit, "/Lamp:light.shadows=false");
            VERIFY_NEAR(seen(lit, {0.5, 0, 0}, low), seen(with(lit, "/Lamp:visible=false"), {0.5, 0, 0}, low), 1);
            QVERIFY(seen(shadowless, {0.5, 0, 0}, low).r > seen(lit, {0.5, 0, 0}, low).r + 60);
            VERIFY_NEAR(seen(lit, {1.5, 0, 0}, low), seen(shadowless, {1.5, 0, 0}, low), 1);
        }
    }

    void aShadowSoftensWithHeight() {
        const auto halfShadowUnder = [this](double height) {
            const Picture picture = pictureOf(
                sceneOf(floorNode +
                            fmt::format(R"(, {{"id": 1, "position": [{0}, {0}, 0], "shape": {{"type": "plane"}}}},
                            {{"id": 2, "type": "light", "rotation": [-45, 90, 0]}})",
                                        height),
                        R"("settings": {"environment_light": 0})"),
                {.target = Vec3(0), .yaw = 0, .pitch = -90, .distance = 3});
            const QImage image = render(picture);
            constexpr int column = 118; // In the shadow, and beside the card that casts it.
            const int dark = image.pixelColor(column, 120).red();
            const int bright = image.pixelColor(column, 0).red();
            int pixels = 0;
            for (int y = 0; y < 120; ++y) {
                const int level = image.pixelColor(column, y).red();
                pixels += level > dark + 5 && level < bright - 5;
            }
            return pixels;
        };
        VERIFY_NEAR(halfShadowUnder(0.15), 1.5, 0.5);
        QVERIFY(halfShadowUnder(5) >= 5);
    }

    void shadowsAreSharpNearTheEyeOfAKilometreLevel() {
        const Scene level = sceneOf(R"(
            {"id": 1, "name": "Ground", "position": [0, -0.5, 0], "shape": {"type": "box", "size": [2000, 1, 2000]}},
            {"id": 2, "name": "Post", "position": [0, 0.5, 0], "shape": {"type": "box", "size": [0.1, 1, 0.1]}},
            {"id": 3, "name": "Tower", "position": [0, 50, -400], "shape": {"type": "box", "size": [80, 100, 200]}},
            {"id": 4, "type": "light", "rotation": [-45, 90, 0]},
            {"id": 5, "type": "camera", "position": [0, 1.7, 4], "rotation": [-12, 0, 0]})");
        Picture picture = pictureOf(level);
        const Tableau& tableau = picture.moment->tableau;
        picture.view = View::through(tableau, tableau.timeline->cameras().front(), 2.0 * imageSize);
        const QImage image = render(picture);
        const int lit = colorAt(image, picture, {0.6, 0, 0}).red();
        QVERIFY(colorAt(image, picture, {-0.6, 0, 0}).red() < lit - 80);
        VERIFY_NEAR(colorAt(image, picture, {-0.6, 0, 0.15}).red(), lit, 6);
        QVERIFY(colorAt(image, picture, {-90, 0, -370}).red() < lit - 30);
    }

    void metalsAndPlasticsLookLikeTheirReference() {
        std::string nodes = floorNode;
        std::string materials;
        for (int index = 0; index < 8; ++index) {
            nodes += fmt::format(
                R"(, {{"id": {0}, "material": {0}, "position": [{1}, {2}, 0], "shape": {{"type": "sphere"}}}})",
                index + 1, 1.1 * (index % 4) - 1.65, index < 4 ? 0.5 : 1.6);
            materials += fmt::format(R"({}{{"id": {}, "color": {}, "metallic": {}, "roughness": {}}})",
                                     index ? "," : "", index + 1, index < 4 ? "[0.8, 0.15, 0.1]" : "[1, 0.85, 0.55]",
                                     index / 4, 0.05 + 0.25 * (index % 4));
        }
        const Orbit orbit{.target = {0, 0.9, 0}, .yaw = 15, .pitch = -15, .distance = 4.8};
        VERIFY_LOOKS_LIKE(render(pictureOf(sceneOf(nodes, R"("materials": [)" + materials + "]"), orbit)), "spheres");
    }

    void lampsAndTheirShadowsLookLikeTheirReference() {
        const Scene scene = sceneOf(floorNode + R"(,
            {"id": 1, "position": [-1, 0.5, 0], "shape": {"type": "box"}},
            {"id": 2, "position": [1.2, 0.6, 0.5], "rotation": [70, 0, 0], "shape": {"type": "torus"}},
            {"id": 3, "type": "light", "position": [0, 1.6, 1], "color": [1, 0.7, 0.4],
             "light": {"type": "point", "intensity": 2, "range": 6}},
            {"id": 4, "type": "light", "position": [-3, 4, -1], "rotation": [-52, -108, 0], "color": [0.5, 0.7, 1],
             "light": {"type": "spot", "intensity": 20, "angle": 50}})",
                                    R"("settings": {"environment_light": 0.2})");
        VERIFY_LOOKS_LIKE(render(pictureOf(scene, {.pitch = -35, .distance = 7})), "lamps");
    }
};

ORRERY_SUITE(ShadingTest)

} // namespace orrery::test

#include "shading_test.moc"
