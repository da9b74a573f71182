#include "engine/io/overrides.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/suite.h"
#include "tests/sweep/sliding_crate.h"

namespace orrery::test {

class SettableTest : public QObject {
    Q_OBJECT

private slots:
    void aMaterialIsNamedByItsNameItsIdOrItsNode() {
        const Scene scene =
            sceneOf(slidingCrateNodes, R"("materials": [{"id": 1, "name": "Wood"}, {"id": 2, "name": "Wood"},
            {"id": 3, "name": "a:b=c"}])");
        const auto changedBy = [&](const std::string& name) {
            std::int64_t changed = 0;
            with(scene, name + "friction=0.125").materials().forEach([&](const Material& material) {
                changed += material.get(attr::friction) == 0.125 ? numberOf(material.id) : 0;
            });
            return changed;
        };
        QCOMPARE(changedBy("material/Wood:"), 1);
        QCOMPARE(changedBy("material/Wood[2]:"), 2);
        QCOMPARE(changedBy("material/a:b\\=c:"), 3);
        QCOMPARE(changedBy("material#2:"), 2);
        QCOMPARE(changedBy("/Crate:material."), 1);
        VERIFY_FAILS(applyOverride(scene, "material/Ice:friction=1"),
                     "there is no material/Ice; the scene has material/Wood");
        VERIFY_FAILS(applyOverride(scene, "material/Wood:fiction=1"), "restitution");
        VERIFY_FAILS(applyOverride(scene, "/Floor:material.friction=1"), "/Floor has no material");
    }

    void aComponentLeavesTheOthers() {
        const Scene scene =
            sceneOf(R"({"id": 1, "name": "A", "rotation": [0, 0.6, 0, 0.8], "body": {"velocity": [1, 2, 3]},
            "tracks": {"position": [{"time": 0, "value": [4, 5, 6]}, {"time": 1, "value": [0, 0, 0]}]}})");
        const auto after = [&](const std::string& text) { return with(scene, "/A:" + text).node(NodeId{1}); };
        QCOMPARE(after("body.velocity.y=-7").get(attr::bodyVelocity), Vec3(1, -7, 3));
        QCOMPARE(after("position.z=1").get(attr::position), Vec3(4, 5, 1));
        QVERIFY(after("position.z=1").tracks.empty());
        VERIFY_NEAR(after("rotation.x=10").get(attr::rotation),
                    quatFromEuler({10, glm::degrees(2 * std::asin(0.6)), 0}), 1e-9);
        VERIFY_FAILS(applyOverride(scene, "/A:position.w=1"), "position has the components x, y, z");
        VERIFY_FAILS(applyOverride(scene, "/A:position.x=far"), "must be a number");
        VERIFY_FAILS(applyOverride(scene, "/A:body.mass.x=1"), "there is no attribute");
    }

    void aMemberLeavesTheOthers() {
        const Scene scene = sceneOf(R"({"id": 1, "name": "A", "script": {"parameters": {"gain": 1, "lag": 2}}})");
        const auto after = [&](const std::string& text) {
            return with(scene, "/A:script.parameters." + text).node(NodeId{1}).get(attr::scriptParameters);
        };
        QCOMPARE(after("gain=5"), R"({"gain":5,"lag":2})");
        QCOMPARE(after("gain=null"), R"({"lag":2})");
    }
};

ORRERY_SUITE(SettableTest)

} // namespace orrery::test

#include "settable_test.moc"
