#include "engine/curves/easing.h"
#include "engine/curves/thinner.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "engine/timeline/evaluate.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <set>

namespace orrery::test {

class TracksTest : public QObject {
    Q_OBJECT

    static Ease ease(std::string_view name) { return must(Ease::named(name)); }
    static double numberAt(const Track& track, double time) { return std::get<double>(evaluate(track, time)); }
    static Quat rotationAt(const Track& track, double time) { return valueAs<Quat>(evaluate(track, time)); }

private slots:
    void everyEaseHasItsOwnNameAndRunsFromZeroToOneWithoutAJump() {
        std::set<std::string> names;
        for (const Ease& each : Ease::all()) {
            names.insert(each.name());
            QVERIFY(ease(each.name()) == each);
            QVERIFY2(eased(each, 0) == 0 && eased(each, 1) == 1, each.name().c_str());
            for (int step = 0; step < 4096 && each != ease("step"); ++step)
                VERIFY_NEAR(eased(each, (step + 1) / 4096.0), eased(each, step / 4096.0), 0.03);
        }
        QCOMPARE(names.size(), 34U);
        VERIFY_FAILS(Ease::named("wobbly"), "bounce");
    }

    void easesFollowTheirFormulas() {
        const std::map<std::string, double> atAQuarter{
            {"linear", 0.25},           {"step", 0},
            {"smooth", 0.15625},        {"sine_in", 0.0761205},
            {"sine_out", 0.3826834},    {"sine_in_out", 0.1464466},
            {"quad_in", 0.0625},        {"quad_out", 0.4375},
            {"quad_in_out", 0.125},     {"cubic_in", 0.015625},
            {"quart_in", 0.00390625},   {"quint_out", 0.7626953},
            {"expo_in", 0.0045522},     {"circ_in", 0.0317542},
            {"back_in", -0.0641366},    {"elastic_in", -0.0045522},
            {"bounce_out", 0.47265625}, {"bounce_in", 0.02734375},
        };
        for (const auto& [name, share] : atAQuarter)
            VERIFY_NEAR(eased(ease(name), 0.25), share, 1e-6);
    }

    void aKeyShapesTheSegmentAfterItAndTheEndsHold() {
        const Track track{&attr::lightIntensity,
                          {{1, 2.0}, {3, 6.0, ease("step")}, {4, 10.0, ease("quad_in")}, {6, 2.0}}};
        for (const auto& [time, value] :
             std::map<double, double>{{-5, 2}, {1, 2}, {1.5, 3}, {3, 6}, {3.999, 6}, {4, 10}, {5, 8}, {6, 2}, {99, 2}})
            QCOMPARE(numberAt(track, time), value);
    }

    void overshootStaysWithinTheRangeOfTheAttribute() {
        const Track fade{&attr::opacity, {{0, 0.0, ease("back_in_out")}, {1, 1.0}}};
        QCOMPARE(numberAt(fade, 0.15), 0.0);
        QCOMPARE(numberAt(fade, 0.85), 1.0);
    }

    void givenTangentsReproduceACubic() {
        // The curve t³, whose slope is 3 t².
        const Track track{&attr::lightIntensity,
                          {{.time = 1, .value = 1.0, .ease = ease("cubic"), .outTangent = Vec4(3, 0, 0, 0)},
                           {.time = 3, .value = 27.0, .inTangent = Vec4(27, 0, 0, 0)}}};
        for (const double time : {1.25, 2.0, 2.9})
            VERIFY_NEAR(numberAt(track, time), time * time * time, 1e-12);
    }

    void automaticTangentsAreSmoothAndNeverOvershoot() {
        const Ease cubic = ease("cubic");
        const Track track{&attr::lightIntensity, {{0, 1.0, cubic}, {1, 2.0, cubic}, {2, 11.0, cubic}, {4, 3.0}}};
        const auto slope = [&](double from, double to) { return (numberAt(track, to) - numberAt(track, from)) / 1e-6; };
        VERIFY_NEAR(slope(1 - 1e-6, 1), 1.8, 1e-4);
        VERIFY_NEAR(slope(1, 1 + 1e-6), 1.8, 1e-4);
        VERIFY_NEAR(slope(2, 2 + 1e-6), 0, 1e-4);
        for (int step = 0; step <= 400; ++step)
            VERIFY_NEAR(numberAt(track, step / 100.0), 6, 5);
    }

    void eulerKeysTurnFullyAndQuaternionKeysTakeTheShortWay() {
        const Vec3 axis(0, 0, 1);
        const Track euler{&attr::rotation, {{0, Vec3(0)}, {8, Vec3(0, 0, 720)}}};
        VERIFY_NEAR(rotationAt(euler, 3), rotationAbout(axis, 270), 1e-12);

        const Track quaternion{&attr::rotation, {{0, noRotation}, {3, rotationAbout(axis, 270)}}};
        VERIFY_NEAR(rotationAt(quaternion, 1), rotationAbout(axis, -30), 1e-12);

        const Track mixed{&attr::rotation, {{0, Vec3(0, 0, 20)}, {2, rotationAbout(axis, 60)}}};
        VERIFY_NEAR(rotationAt(mixed, 1), rotationAbout(axis, 40), 1e-12);
    }

    void aQuaternionSplineIgnoresTheSignsOfItsKeys() {
        const auto spin = [](double sign) {
            Track track{&attr::rotation};
            for (int key = 0; key < 4; ++key)
                track.put({double(key), rotationAbout({0, 1, 0}, 40 * key) * (key == 2 ? sign : 1), ease("cubic")});
            return track;
        };
        for (const double time : {0.3, 1.3, 1.8, 2.4})
            VERIFY_NEAR(rotationAt(spin(-1), time), rotationAt(spin(1), time), 1e-12);
        VERIFY_NEAR(rotationAt(spin(1), 1.5), rotationAbout({0, 1, 0}, 60), 0.01);
    }

    void putKeepsOrderAndReplacesAKeyAtTheSameTime() {
        Track track{&attr::opacity};
        for (const Key& key : {Key{0.9, 0.1}, Key{0.3, 0.2}, Key{0.1 + 0.2, 0.7}})
            track.put(key);
        QCOMPARE(track.keys.size(), 2U);
        QVERIFY(track.keyAt(0.3) == &track.keys.front() && track.keys.front().value == Value(0.7));
        QVERIFY(!track.keyAt(0.5));
    }

    void lightsCamerasAndGravityCanBeKeyedInAnyOrder() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "type": "light", "light": {"intensity": 7}, "tracks": {
                "light.intensity": [{"time": 2, "value": 4}, {"time": 0, "value": 0}],
                "light.type": [{"time": 0, "value": "directional"}, {"time": 2, "value": "spot"}]}},
            {"id": 2, "type": "camera", "tracks": {"camera.fov": [{"time": 0, "value": 20}, {"time": 2, "value": 60}]}},
            {"id": 3, "type": "physics_root",
             "tracks": {"gravity": [{"time": 0, "value": [0, 0, 0]}, {"time": 2, "value": [0, -8, 0]}]}})");
        const Node& light = scene.node(NodeId{1});
        QCOMPARE(valueAt(light, attr::lightIntensity, 1.5), 3.0);
        QCOMPARE(valueAt(light, attr::lightIntensity, std::nullopt), 7.0);
        QVERIFY(valueAt(light, attr::lightType, 1.9) == LightType::Directional);
        QVERIFY(valueAt(light, attr::lightType, 2.0) == LightType::Spot);
        QCOMPARE(valueAt(scene.node(NodeId{2}), attr::cameraFov, 1.5), 50.0);
        QCOMPARE(valueAt(scene.node(NodeId{3}), attr::gravity, 1.5), Vec3(0, -6, 0));
    }

    void thinnedKeysRepeatTheOthersWithinTheTolerance() {
        constexpr double tolerance = 1e-3;
        Track path{&attr::position};
        Track tumble{&attr::rotation};
        for (int frame = 0; frame <= 2000; ++frame) {
            const double time = frame / 500.0;
            path.keys.edit().push_back({time, Vec3(time, std::abs(std::sin(3 * time)), time * time)});
            tumble.keys.edit().push_back({time, quatFromEuler(Vec3(40 * time * time, 200 * time, 10))});
        }
        for (const Track& dense : {path, tumble}) {
            Track thinned = dense;
            thin(thinned.keys, tolerance);
            QVERIFY(thinned.keys.size() < dense.keys.size() / 5);
            for (const Key& key : dense.keys) {
                const Vec4 found = componentsOf(evaluate(thinned, key.time));
                const Vec4 wanted = componentsOf(key.value);
                const bool isOpposite = dense.attribute == &attr::rotation && dot(found, wanted) < 0;
                VERIFY_NEAR(distance(found, isOpposite ? -wanted : wanted), 0, tolerance);
            }
        }
    }

    void aSteadySpinIsThinnedToKeysUnderHalfATurnApart() {
        Track spin{&attr::rotation};
        for (int degrees = 0; degrees <= 720; degrees += 5)
            spin.keys.edit().push_back({degrees / 360.0, quatFromEuler(Vec3(0, degrees, 0))});
        const Track dense = spin;
        thin(spin.keys, 1e-6);
        QCOMPARE(spin.keys.size(), 6U);
        for (const Key& key : dense.keys)
            VERIFY_NEAR(std::abs(dot(rotationAt(spin, key.time), valueAs<Quat>(key.value))), 1, 1e-12);
    }
};

ORRERY_SUITE(TracksTest)

} // namespace orrery::test

#include "tracks_test.moc"
