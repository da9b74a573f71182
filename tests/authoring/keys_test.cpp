#include "engine/authoring/animation/keys.h"
#include "engine/authoring/values.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/transform.h"
#include "tests/authoring/fixtures.h"
#include "tests/support/suite.h"

namespace orrery::test {

class KeysTest : public QObject {
    Q_OBJECT

    static constexpr NodeId ram{1};
    static constexpr NodeId crate{2};
    static constexpr NodeId camera{3};
    static constexpr std::array everything{ram, crate, camera};

    static Scene siege() {
        return sceneOf(R"({"id": 1, "name": "Ram", "tracks": {"position": [{"time": 1, "value": [0, 0, 0]},
                              {"time": 2, "value": [4, 0, 0], "ease": "step"}, {"time": 3, "value": [9, 0, 0]}]}},
                          {"id": 2, "name": "Crate", "shape": {"type": "box"}, "body": {"type": "dynamic"}},
                          {"id": 3, "name": "Camera", "type": "camera", "position": [7, 0, 0]})");
    }

    static KeyRef ramAt(double time) { return {ram, &attr::position, time}; }
    static std::string ramKeys(const Result<KeysEdited>& edited) {
        return keysOf(must(edited).scene.node(ram), attr::position);
    }

    static Scene nudged(const Keying& keying) {
        const auto nudge = [](const Value& old) { return valueAs<Vec3>(old) + Vec3(1, 0, 0); };
        return must(setValues(siege(), everything, attr::position, nudge, keying));
    }

private slots:
    void aKeyedValueIsSetAtThePlayhead() {
        const Scene scene = nudged({.time = 1.5});
        QCOMPARE(keysOf(scene.node(ram), attr::position), "1=0 1.5=3 2=4 3=9");
        QCOMPARE(scene.node(camera).get(attr::position), Vec3(8, 0, 0));
        QCOMPARE(findKey(nudged({.time = 2}), ramAt(2))->ease.curve, Ease::Curve::Step);
    }

    void autoKeyRemembersTheStartButNotForADynamicBody() {
        const Scene scene = nudged({.time = 2, .autoKey = true});
        QCOMPARE(keysOf(scene.node(camera), attr::position), "0=7 2=8");
        QCOMPARE(keysOf(nudged({.autoKey = true}).node(camera), attr::position), "0=8");
        QVERIFY(scene.node(crate).tracks.empty());
        QCOMPARE(scene.node(crate).get(attr::position), Vec3(1, 0, 0));
    }

    void valuesSkipOtherOwnersAndSayWhatTheyAccept() {
        const auto fov = [](double degrees) {
            return setValues(siege(), everything, attr::cameraFov, [&](const Value&) { return degrees; }, {});
        };
        QCOMPARE(must(fov(60)).node(camera).get(attr::cameraFov), 60.0);
        VERIFY_FAILS(fov(200), "from 1 to 170");
    }

    void materialsAreAddedRenamedAndRemoved() {
        const auto [scene, second] = must(addMaterial(must(addMaterial(siege(), {})).scene, everything));
        QCOMPARE(scene.materialOf(scene.node(crate)).name, "Material 2");
        QCOMPARE(must(renameMaterial(scene, second, "Oak")).materialOf(scene.node(ram)).name, "Oak");
        VERIFY_FAILS(renameMaterial(scene, second, ""), "empty");
        QCOMPARE(must(removeMaterial(scene, second)).node(crate), siege().node(crate));
    }

    void togglingAddsTheMissingKeysThenRemovesAll() {
        const KeysEdited added = must(toggleKey(siege(), everything, attr::position, 2));
        QCOMPARE(added.selection.size(), 3U);
        QCOMPARE(keysOf(added.scene.node(camera), attr::position), "2=7");
        const auto removed = toggleKey(added.scene, everything, attr::position, 2);
        QCOMPARE(ramKeys(removed), "1=0 3=9");
        QCOMPARE(removed->scene.node(camera), siege().node(camera));
        VERIFY_FAILS(toggleKey(siege(), everything, attr::bodyMass, 2), "cannot be keyed");
    }

    void theLastKeyBecomesTheAuthoredValue() {
        const Scene scene = must(removeKeys(siege(), std::array{ramAt(3), ramAt(1), ramAt(2)})).scene;
        QVERIFY(scene.node(ram).tracks.empty());
        QCOMPARE(scene.node(ram).get(attr::position), Vec3(9, 0, 0));
        VERIFY_FAILS(removeKeys(scene, std::array{ramAt(1)}), "no such key");
    }

    void movedKeysKeepTheirSpacingAndReplaceOthers() {
        const std::array firstTwo{ramAt(1), ramAt(2)};
        QCOMPARE(ramKeys(moveKeys(siege(), firstTwo, 1)), "2=0 3=4");
        QCOMPARE(ramKeys(moveKeys(siege(), firstTwo, -5)), "0=0 1=4 3=9");
        QCOMPARE(must(moveKeys(siege(), firstTwo, -0.9)).selection, (std::vector{ramAt(0.1), ramAt(1.1)}));
        VERIFY_FAILS(moveKeys(siege(), firstTwo, infinity), "finite");
    }

    void keysPasteAtATimeAndOntoOtherNodes() {
        const KeyClip clip = copyKeys(siege(), std::array{ramAt(3), ramAt(2)});
        QCOMPARE(ramKeys(pasteKeys(siege(), clip, 5)), "1=0 2=4 3=9 5=4 6=9");
        QCOMPARE(keysOf(must(pasteKeys(siege(), clip, 0, std::array{camera})).scene.node(camera), attr::position),
                 "0=4 1=9");
        VERIFY_FAILS(pasteKeys({}, clip, 0), "no node");
    }

    void aKeyTakesAnEaseAndTangents() {
        const Scene eased = must(setEase(siege(), std::array{ramAt(2)}, {Ease::Curve::Linear})).scene;
        QCOMPARE(placementIn(eased, "/Ram", 2.5).pose.position.x, 6.5);
        // A Hermite curve's middle is off the chord by an eighth of the difference of its slopes.
        const Scene curved = must(setTangents(siege(), ramAt(2), Vec4(8, 0, 0, 0), std::nullopt)).scene;
        QCOMPARE(placementIn(curved, "/Ram", 1.5).pose.position.x, 1.0);
    }

    void adjacentKeysSkipThePlayhead() {
        QCOMPARE(adjacentKeyTime(siege(), {}, 2, true), 3.0);
        QCOMPARE(adjacentKeyTime(siege(), everything, 3, false), 2.0);
        QVERIFY(!adjacentKeyTime(siege(), {}, 3, true));
        QVERIFY(!adjacentKeyTime(siege(), std::array{crate}, 0, true));
    }
};

ORRERY_SUITE(KeysTest)

} // namespace orrery::test

#include "keys_test.moc"
