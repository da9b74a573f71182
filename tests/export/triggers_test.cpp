#include "engine/io/export/model_export.h"
#include "engine/io/opening/opening.h"
#include "engine/snapshot/line_of_sight.h"
#include "engine/timeline/surfaces.h"
#include "tests/export/written_gltf.h"
#include "tests/script/scripted.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

/// Along X: a trigger, its part, a solid body below it, and a wall.
Scene yard() {
    return sceneOf(R"(
        {"id": 1, "name": "Zone", "shape": {"type": "box"}, "body": {"type": "static"}, "collider": {"trigger": true}, "children": [2, 3]},
        {"id": 2, "name": "Annex", "position": [2, 0, 0], "shape": {"type": "box"}},
        {"id": 3, "name": "Post", "position": [4, 0, 0], "shape": {"type": "box"}, "body": {"type": "static"}},
        {"id": 4, "name": "Wall", "position": [6, 0, 0], "shape": {"type": "box"}, "body": {"type": "static"}})",
                   R"("settings": {"duration": 2})");
}

Scene wallOpensAtStep(int step) {
    return withScript(
        yard(), "/Wall",
        fmt::format("function Script.Update(self) self.object:Collider():SetTrigger(Time.step >= {}) end", step));
}

} // namespace

class TriggersTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    Warnings write(const Scene& scene, const QString& name, std::optional<double> time = {}) const {
        Scripted played(scene);
        played.at(2);
        return must(must(Export::to(folder_.path(name), time)).write(played.simulation().playback()));
    }

    Extent extentOf(const QString& name, double time = 0) const {
        return visibleExtent(Played(must(openScene(folder_.path(name))).scene).at(time).tableau);
    }

private slots:
    void aTriggerBlocksNoLineOfSight() {
        Scripted played(wallOpensAtStep(120));
        const auto isSeen = [&](double x, double time) {
            return !LineOfSight(played.at(time).tableau, {x, 0, -3}).to({x, 0, 3});
        };
        QVERIFY(isSeen(0, 0) && isSeen(2, 0) && !isSeen(4, 0));
        QVERIFY(!isSeen(6, 0.5) && isSeen(6, 1.5));
    }

    void noFormatHoldsATriggersShape() {
        for (const ExportFormat& format : exportFormats()) {
            const QString name = QString::fromStdString(fmt::format("{0}.{0}", format.suffix));
            write(yard(), name);
            const Extent extent = extentOf(name);
            QCOMPARE(extent.triangles, 24U);
            VERIFY_NEAR(extent.bounds.min.x, 3.5, 1e-6);
        }
        VERIFY_MENTIONS(write(yard(), "out.glb"),
                        "a trigger is not solid, so its shape is left out: /Zone, /Zone/Annex");
        QVERIFY(!WrittenGltf(folder_.path("out.glb")).named("nodes", "Zone").contains("mesh"));
    }

    void whatAScriptMakesATriggerGoesThen() {
        write(wallOpensAtStep(120), "late.stl", 1.5);
        QCOMPARE(extentOf("late.stl").triangles, 12U);
        write(wallOpensAtStep(0), "start.glb");
        QCOMPARE(extentOf("start.glb").triangles, 12U);
        write(wallOpensAtStep(120), "late.glb");
        VERIFY_NEAR(extentOf("late.glb", 0.5).bounds.max.x, 6.5, 1e-6);
        VERIFY_NEAR(extentOf("late.glb", 1.5).bounds.max.x, 6, 1e-6); // It has shrunk to a point.
    }
};

ORRERY_SUITE(TriggersTest)

} // namespace orrery::test

#include "triggers_test.moc"
