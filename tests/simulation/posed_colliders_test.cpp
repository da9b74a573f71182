#include "engine/playback/queries/query.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/edits.h"
#include "engine/timeline/surfaces.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

/// A cube of 2 m whose raw vertices lie between 10 and 12.
const std::string cube = R"("shape": {"type": "mesh",
    "vertices": [[10, 10, 10], [12, 10, 10], [10, 12, 10], [12, 12, 10], [10, 10, 12], [12, 10, 12], [10, 12, 12], [12, 12, 12]],
    "triangles": [[0, 2, 1], [1, 2, 3], [4, 5, 6], [5, 7, 6], [0, 1, 4], [1, 5, 4], [2, 6, 3], [3, 6, 7], [0, 4, 2], [2, 4, 6],
                  [1, 3, 5], [3, 7, 5]]})";

std::string eightTimes(std::string_view row) {
    return fmt::format("[{}]", fmt::join(std::vector(8, row), ", "));
}

/// Its bone draws the cube 1 m wide, about the bone's origin, whatever the mesh's node does.
Scene figure(std::string_view boneExtras = "") {
    return sceneOf(floorNode + fmt::format(R"(,
        {{"id": 1, "name": "Lab", "type": "physics_root", "children": [900, 2]}},
        {{"id": 2, "name": "Figure", "position": [0, 2, 0], "body": {{"type": "dynamic", "density": 3}}, "children": [3, 4]}},
        {{"id": 3, "name": "Skin", "position": [7, 0, 0], "rotation": [0, 90, 0], "scale": [3, 3, 3], {},
          "skin": {{"bones": [4], "binds": [[0.5, 0, 0, -5.5], [0, 0.5, 0, -5.5], [0, 0, 0.5, -5.5]], "indices": {}, "weights": {}}}}},
        {{"id": 4, "name": "Bone", "position": [0, 1, 0]{}}})",
                                           cube, eightTimes("[0, 0, 0, 0]"), eightTimes("[1, 0, 0, 0]"), boneExtras));
}

Bounds colliderBounds(Played& played, std::string_view path, double time) {
    const Moment moment = played.at(time);
    const std::size_t body = played.occurrence(path);
    return PosedCollider{moment.colliderOf(body), moment.tableau.placements[body].pose}.bounds();
}

} // namespace

class PosedCollidersTest : public QObject {
    Q_OBJECT

private slots:
    void everyColliderOfASkinIsWhereItIsDrawn() {
        for (const std::string_view type : attr::colliderType.choices) {
            Played played(with(figure(), fmt::format("/Lab/Figure:collider.type={}", type)));
            const Bounds bounds = colliderBounds(played, "/Lab/Figure", 0);
            VERIFY_NEAR(bounds.min, Vec3(-0.5, 2.5, -0.5), 0.01);
            VERIFY_NEAR(bounds.max, Vec3(0.5, 3.5, 0.5), 0.01);
            VERIFY_NEAR(must(runQuery(played.at(0), {.origin = {0, 9, 0}})).hits.at(0).distance, 5.5, 0.01);
            QVERIFY(played.playback().warnings.empty());
        }
    }

    void aSkinnedBodyRestsOnTheFloorWithTheMassOfWhatIsDrawn() {
        Played played(figure());
        const std::size_t body = played.occurrence("/Lab/Figure");
        const Moment moment = played.at(3);
        VERIFY_NEAR(visibleExtent(moment.tableau, body).bounds.min.y, 0, 0.01);
        VERIFY_NEAR(moment.colliderOf(body)->mass.volume, 1, 1e-4);
        VERIFY_NEAR(moment.colliderOf(body)->mass.centre, Vec3(0, 1, 0), 1e-4);
    }

    void theColliderHasThePoseInWhichTheBodySpawns() {
        Played played(with(
            figure(R"(, "tracks": {"position": [{"time": 0, "value": [0, 1, 0]}, {"time": 2, "value": [0, 5, 0]}]})"),
            "/Lab/Figure:spawn=1"));
        VERIFY_NEAR(colliderBounds(played, "/Lab/Figure", 1).centre(), Vec3(0, 5, 0), 1e-4);
        QVERIFY(played.playback().warnings.empty());
    }

    void everyColliderFollowsItsBones() {
        const Scene scene = figure(R"(, "tracks": {
            "position": [{"time": 0, "value": [0, 1, 0]}, {"time": 2, "value": [0, 5, 0]}],
            "scale": [{"time": 0, "value": [1, 1, 1]}, {"time": 2, "value": [3, 3, 3]}]})");
        for (const std::string_view body : {"static", "dynamic"}) {
            for (const std::string_view type : attr::colliderType.choices) {
                Played played(
                    with(with(with(scene, "/Lab:gravity=0,0,0"), fmt::format("/Lab/Figure:body.type={}", body)),
                         fmt::format("/Lab/Figure:collider.type={}", type)));
                const Bounds drawn = visibleExtent(played.at(1.004).tableau, played.occurrence("/Lab/Figure")).bounds;
                VERIFY_NEAR(drawn.size(), Vec3(2.004), 1e-3);
                VERIFY_NEAR(colliderBounds(played, "/Lab/Figure", 1.004).min, drawn.min, 0.01);
                VERIFY_NEAR(colliderBounds(played, "/Lab/Figure", 1.004).max, drawn.max, 0.01);
            }
        }
    }

    void bonesOutsideTheBodyCountToo() {
        const Scene scene = with(with(figure(), "/Lab/Figure:body.type=none"), "/Lab/Figure/Skin:body.type=static");
        Played played(scene);
        VERIFY_NEAR(colliderBounds(played, "/Lab/Figure/Skin", 0).max, Vec3(0.5, 3.5, 0.5), 1e-4);
        played.load(with(scene, "/Lab/Figure/Skin:body.type=dynamic"));
        VERIFY_MENTIONS(played.playback().warnings, "bones are not below it");
    }

    void movingTheRootChangesNoInput() {
        const Scene moved = with(with(figure(), "/Lab:position=1e7,0.1,-3e6"), "/Lab:rotation=11,22,33");
        QVERIFY(Played(figure()).playback().worlds[1].key == Played(moved).playback().worlds[1].key);
    }

    void morphsMoveTheCollider() {
        const Scene scene = sceneOf(fmt::format(R"(
            {{"id": 1, "name": "Block", {}, "body": {{"type": "static"}}, "children": [2]}},
            {{"id": 2, "name": "Sink", "type": "morph", "morph": {{"weight": 0.5, "offsets": {}}}}})",
                                                cube, eightTimes("[0, -4, 0]")));
        Played played(scene);
        VERIFY_NEAR(colliderBounds(played, "/Block", 0).max.y, 10, 1e-6);
        played.load(with(scene, "/Block/Sink:morph.weight=1"));
        VERIFY_NEAR(colliderBounds(played, "/Block", 0).max.y, 8, 1e-6);
        played.load(must(setTrack(scene, NodeId{2}, attr::morphWeight, {{0, 0.0}, {1, 1.0}})));
        VERIFY_NEAR(colliderBounds(played, "/Block", 0.25).max.y, 11, 1e-6);
    }
};

ORRERY_SUITE(PosedCollidersTest)

} // namespace orrery::test

#include "posed_colliders_test.moc"
