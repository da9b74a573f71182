#include "engine/scene/attributes/optics.h"
#include "tests/io/gltf_file.h"
#include "tests/support/suite.h"
#include "tests/viewer/card.h"

namespace orrery::test {

/// What cameras and imported lights make of a picture.
class OpticsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<HeadlessRenderer> headless_;

    /// `/Eye` is 10 m in front of a red square, a green one 4 m behind that, and a blue one 4 m behind both.
    static Picture throughEye(std::string_view camera) {
        const auto square = [](int id, std::string_view color) {
            return fmt::format(R"({{"id": {0}, "position": [0, 0, {1}], "rotation": [90, 0, 0], "color": {2},
                "material": 1, "shape": {{"type": "plane", "size": [4, 1, 4]}}}},)",
                               id, 4 - 4 * id, color);
        };
        Picture picture = pictureOf(sceneOf(
            square(1, "[1, 0, 0]") + square(2, "[0, 1, 0]") + square(3, "[0, 0, 1]") +
                fmt::format(R"({{"id": 4, "type": "camera", "position": [0, 0, 10], "camera": {{{}}}}})", camera),
            R"("materials": [{"id": 1, "unlit": true}])"));
        const Tableau& tableau = picture.moment->tableau;
        picture.view = View::through(tableau, tableau.timeline->cameras().front(), imageSize);
        return picture;
    }

private slots:
    void initTestCase() { headless_ = must(HeadlessRenderer::create()); }
    void cleanupTestCase() { headless_.reset(); }

    void aCameraSeesOnlyBetweenItsLimits() {
        for (const bool orthographic : {false, true}) {
            for (const auto& [limits, expected] : {std::pair(R"("near": 9.9, "far": 10.1)", Vec3(255, 0, 0)),
                                                   {R"("near": 10.1)", {0, 255, 0}},
                                                   {R"("near": 14.1, "far": 3)", {0, 0, 255}},
                                                   {R"("near": 14.1, "far": 17.9)", Vec3(0)},
                                                   {R"("near": 500)", Vec3(0)},
                                                   {R"("far": 9.9)", Vec3(0)},
                                                   {R"("far": 0.001)", Vec3(0)}}) {
                const Picture picture = throughEye(fmt::format(R"("orthographic": {}, {})", orthographic, limits));
                VERIFY_NEAR(levelsAt(*headless_, picture, Vec3(0)), expected, 1);
            }
            const View view = throughEye(fmt::format(R"("orthographic": {}, "near": 11)", orthographic)).view;
            VERIFY_NEAR(view.lineThrough({20, 30}).origin.z, -1, 1e-9);
        }
    }

    void whatIsClippedCannotBeClicked() {
        for (const bool orthographic : {false, true}) {
            const Picture picture =
                throughEye(fmt::format(R"("orthographic": {}, "near": 11, "far": 17)", orthographic));
            const Vec2 pixel = picture.view.project({1, 1, -4}).value();
            const std::vector<SurfaceHit> hits = picture.surfacesAt(pixel);
            QCOMPARE(hits.size(), 1U);
            VERIFY_NEAR(picture.view.lineThrough(pixel).at(hits.front().distance), Vec3(1, 1, -4), 1e-6);
        }
    }

    /// Crevices and the grid work with depths, which the limits change.
    void limitsThatCutNothingChangeNothing() {
        const auto imageWith = [this](std::string_view camera) {
            Picture picture = pictureOf(sceneOf(fmt::format(
                R"({{"id": 1, "shape": {{"type": "plane", "size": [4, 1, 4]}}}},
                   {{"id": 2, "position": [0, 0.5, 0], "rotation": [0, 30, 0], "shape": {{"type": "box"}}}},
                   {{"id": 3, "type": "camera", "position": [0, 4, 4], "rotation": [-45, 0, 0], "camera": {{{}}}}})",
                camera)));
            const Tableau& tableau = picture.moment->tableau;
            picture.view = View::through(tableau, tableau.timeline->cameras().front(), imageSize);
            picture.grid = true;
            return must(headless_->render(picture));
        };
        const QImage unlimited = imageWith("");
        const QImage limited = imageWith(R"("near": 3, "far": 12)");
        int changed = 0;
        for (int y = 0; y < limited.height(); ++y)
            for (int x = 0; x < limited.width(); ++x)
                changed += distance(levelsOf(limited.pixelColor(x, y)), levelsOf(unlimited.pixelColor(x, y))) > 4;
        VERIFY_NEAR(changed, 0, 20);
    }

    void aFrameFitsANarrowerImage() {
        const View wide = throughEye(R"("fov": 90, "aspect": 2)").view;
        VERIFY_NEAR(wide.project({20, 0, 0}).value().x, imageSize.x, 1e-6);
        const View plan = throughEye(R"("orthographic": true, "height": 4, "aspect": 2)").view;
        VERIFY_NEAR(plan.project({4, 0, 0}).value().x, imageSize.x, 1e-6);
        VERIFY_NEAR(throughEye(R"("fov": 90, "aspect": 1)").view.fov, 90, 1e-9);
    }

    void aModelIsWellLitWhateverItsLightsMeasure() {
        for (const char* type : {"point", "spot", "directional"}) {
            for (const double intensity : {0.01, 100.0, 101.0, 1e5}) {
                const GltfFile file(fmt::format(R"("nodes": [{{"mesh": 0}}, {{"translation": [0.2, 0.2, 2],
                        "extensions": {{"KHR_lights_punctual": {{"light": 0}}}}}}], "extensions": {{"KHR_lights_punctual":
                        {{"lights": [{{"type": "{}", "intensity": {}, "spot": {{}}}}]}}}})",
                                                type, intensity));
                const Scene scene = with(file.scene(), "/:environment_light=0");
                QVERIFY(!scene.settings().attributes.isSet(attr::exposure));
                // A white plastic returns 0.96 of the light, and head-on its highlight adds 0.04 / (4 × 0.6⁴).
                const double light = intensity < 1e5 ? 0.75 : 1.25;
                const Scene darker = with(with(scene, "/:tone_mapping=none"), "/:exposure=-1");
                VERIFY_NEAR(levelsAt(*headless_, pictureOf(darker, front), {0.2, 0.2, 0}),
                            levelsOfLight(Vec3(light / 2 * (0.96 + 0.01 / std::pow(0.6, 4)))), 2);
            }
        }
    }
};

ORRERY_SUITE(OpticsTest)

} // namespace orrery::test

#include "optics_test.moc"
