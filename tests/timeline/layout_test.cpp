#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/edits.h"
#include "engine/scene/scene_builder.h"
#include "engine/timeline/surfaces.h"
#include "tests/authoring/random_edits.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <algorithm>

namespace orrery::test {
namespace {

const std::string keyedNodes = R"(
    {"id": 11, "name": "Arm", "scale": [1, 2, 1], "children": [12, 13], "tracks": {
        "position": [{"time": 0.5, "value": [0, 0, 0]}, {"time": 1, "value": [0.1, 3, 0]}, {"time": 3, "value": [7, 0, 1]}],
        "rotation": [{"time": 0, "value": [0, 0, 0]}, {"time": 3, "value": [10, 400, -33]}]}},
    {"id": 12, "name": "Hand", "position": [1, 0, 0], "shape": {"type": "box"}, "material": 1, "tracks": {
        "opacity": [{"time": 0, "value": 1}, {"time": 2, "value": 0}],
        "scale": [{"time": 0, "value": [1, 1, 1], "ease": "smooth"}, {"time": 2, "value": [2, 1, 3]}]}},
    {"id": 13, "name": "Cloud", "despawn": 1, "shape": {"type": "mesh", "vertices": [[0, 0, 0], [1, 1, 1]]}})";

/// A strip 2 m tall. Its foot follows `Root`, its top `Tip`, and its middle both.
const std::string limbNodes = R"(
    {"id": 1, "name": "Limb", "children": [2, 4]},
    {"id": 2, "name": "Root", "bone": true, "children": [3]},
    {"id": 3, "name": "Tip", "bone": true, "position": [0, 1, 0], "tracks": {
        "rotation": [{"time": 0, "value": [0, 0, 0]}, {"time": 1, "value": [90, 0, 0]}]}},
    {"id": 4, "name": "Skin", "position": [50, 0, 0], "children": [5],
     "shape": {"type": "mesh", "vertices": [[0, 0, 0], [1, 1.5, 0], [0, 2, 0]], "triangles": [[0, 1, 2]],
               "normals": [[0, 0, 1], [0, 0, 1], [0, 0, 1]]},
     "skin": {"bones": [2, 3],
              "binds": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 0, -1], [0, 0, 1, 0]],
              "indices": [[0, 0, 0, 0], [0, 1, 0, 0], [1, 0, 0, 0]],
              "weights": [[1, 0, 0, 0], [2, 2, 0, 0], [1, 0, 0, 0]]}},
    {"id": 5, "name": "Grow", "type": "morph",
     "morph": {"offsets": [[0, 0, 0], [0, 0, 0], [0, 1, 0]], "normal_offsets": [[0, 0, 0], [0, 0, 0], [0, 0, 0]]}},
    {"id": 6, "name": "Left", "children": [1]},
    {"id": 7, "name": "Right", "position": [10, 0, 0], "children": [1]})";

/// Everything that a reader can learn from a timeline at one time.
Digest contentOf(const Timeline& timeline, Time time) {
    const Tableau tableau = timeline.at(time);
    Hasher hasher;
    for (std::size_t index = 0; index < tableau.placements.size(); ++index) {
        const Occurrence& occurrence = timeline.occurrences()[index];
        const Appearance& look = tableau.appearances[index];
        hasher.add(occurrence.node == timeline.scene().find(occurrence.node->id), occurrence.node->id, occurrence.end,
                   occurrence.physicsRoot, occurrence.isFlat, tableau.placements[index], look.tint, look.exists,
                   look.visible);
    }
    for (const auto drawn : {timeline.surfaces(), timeline.sketches()})
        for (const Surface& surface : drawn)
            hasher.add(surface.occurrence, tableau.shapeOf(surface).mesh->key(), surface.shape.meshScale,
                       surface.material ==
                           &timeline.scene().materialOf(*timeline.occurrences()[surface.occurrence].node));
    for (const auto members :
         {timeline.fittings(), timeline.cameras(), timeline.lights(), timeline.bones(), timeline.actors()})
        hasher.add(Digest::of(std::as_bytes(members)));
    return hasher.digest();
}

Vec3 vertexOf(const Tableau& tableau, std::size_t surface, std::size_t vertex) {
    const Surface& drawn = tableau.timeline->surfaces()[surface];
    return tableau.placements[drawn.occurrence].apply(Vec3(tableau.shapeOf(drawn).mesh->vertices[vertex]));
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

    static Scene mixedScene() {
        return sceneOf(keyedNodes + ',' + limbNodes + ',' + floorNode, R"("materials": [{"id": 1}])");
    }

private slots:
    void copiedKeysGiveTheBitsOfTheirNodes() {
        const auto timeline = Timeline::of(mixedScene());
        for (const double time : {-1.0, 0.0, 0.25, 0.5, 0.77, 1.0, 1.9, 3.0, 8.0}) {
            const Tableau tableau = timeline->at(time);
            for (std::size_t index = 0; index < tableau.placements.size(); ++index) {
                const Placement alone = timeline->placementAt(index, time);
                QVERIFY(tableau.placements[index].pose == alone.pose &&
                        tableau.placements[index].stretch == alone.stretch);
            }
        }
    }

    void editsUnderARestingPlayheadAreEachSeen() {
        const Scene first = mixedScene();
        SceneBuilder draft(first);
        draft.edit(NodeId{11}).tracks.front().keys.edit().back().value = Vec3(5, 5, 5);
        const Scene moved = must(draft.freeze());
        const auto original = Timeline::of(first);
        const Digest before = contentOf(*original, 2);
        auto timeline = original;
        for (const Scene& scene : {moved, with(moved, "/Left/Limb/Root:position=1,1,1"), first, moved}) {
            timeline = Timeline::of(scene, timeline.get());
            QVERIFY(contentOf(*timeline, 2) == contentOf(*Timeline::of(scene), 2));
            QVERIFY(contentOf(*original, 2) == before);
        }
        QVERIFY(contentOf(*timeline, 2) != before);
    }

    void anEditedTimelineEqualsAFreshOne() {
        auto timeline = Timeline::of(mixedScene());
        const auto follows = [&](const Scene& scene) {
            timeline = Timeline::of(scene, timeline.get());
            const auto fresh = Timeline::of(scene);
            return std::ranges::all_of(std::array<Time, 3>{std::nullopt, 0.7, 2.5}, [&](Time time) {
                return contentOf(*timeline, time) == contentOf(*fresh, time);
            });
        };
        for (const char* edit :
             {"/Arm:scale=3,1,1", "/Arm:visible=false", "/Arm/Hand:shape.type=sphere", "/Arm/Hand:material=null",
              "/Arm/Hand:material=1", "/Arm/Cloud:shape.vertices=[[1,2,3]]", "/Arm/Hand:body.type=dynamic",
              "/Arm/Hand:body.dimensions=2", "/Left/Limb/Root:position=1,1,1", "/Left/Limb/Skin:skin.bones=[3,2]",
              "/Floor:spawn=1", "/Floor:shape.type=none"})
            QVERIFY2(follows(with(timeline->scene(), edit)), edit);
        QVERIFY(follows(must(setAttribute(timeline->scene(), MaterialId{1}, attr::roughness, 0.1))));

        std::mt19937 random(1);
        for (int step = 0; step < 300; ++step)
            if (const RandomEdit edit = randomEdit(timeline->scene(), random); edit.outcome)
                QVERIFY2(follows(edit.outcome->scene), edit.name.data());
    }

    void eachOccurrenceOfASkinFollowsItsOwnBones() {
        const Tableau bent = Timeline::of(sceneOf(limbNodes))->at(1);
        VERIFY_NEAR(vertexOf(bent, 0, 0), Vec3(0), 1e-5);
        VERIFY_NEAR(vertexOf(bent, 0, 1), Vec3(1, 1.25, 0.25), 1e-5);
        VERIFY_NEAR(vertexOf(bent, 0, 2), Vec3(0, 1, 1), 1e-5);
        VERIFY_NEAR(vertexOf(bent, 1, 2), Vec3(10, 1, 1), 1e-5);
        VERIFY_NEAR(Vec3(bent.shapeOf(bent.timeline->surfaces()[0]).mesh->normals[2]), Vec3(0, -1, 0), 1e-6);
    }

    void boundsAndPickingFollowMorphsAndThenBones() {
        const auto timeline = Timeline::of(with(sceneOf(limbNodes), "/Left/Limb/Skin/Grow:morph.weight=2"));
        VERIFY_NEAR(visibleExtent(timeline->at(0)).bounds.max, Vec3(11, 4, 0), 1e-5);
        VERIFY_NEAR(visibleExtent(timeline->at(1)).bounds.max, Vec3(11, 1.25, 3), 1e-5);
        const Line down{{0.1, 9, 2}, {0, -1, 0}};
        QCOMPARE(surfacesAlong(timeline->at(0), down).size(), 0U);
        QCOMPARE(surfacesAlong(timeline->at(1), down).size(), 1U);
    }

    void aSkinThatDoesNotFitIsRefused() {
        const Scene scene = sceneOf(limbNodes);
        VERIFY_FAILS(setAttribute(scene, NodeId{4}, attr::skinBones, Integers({2})), "three rows for each");
        VERIFY_FAILS(setAttribute(scene, NodeId{4}, attr::skinIndices, Quads(std::vector(3, Vec4f(2)))),
                     "skin.indices");
        VERIFY_FAILS(setAttribute(scene, NodeId{4}, attr::shapeColors, Quads(std::vector(2, Vec4f(1)))),
                     "for 3 vertices");
    }

    void aSkinnedMeshThatBecomesABoxIsDrawnAsOne() {
        const auto skinned = Timeline::of(sceneOf(limbNodes));
        const auto boxed = Timeline::of(with(skinned->scene(), "/Left/Limb/Skin:shape.type=box"), skinned.get());
        QVERIFY(boxed->skins().empty());
        QVERIFY(boxed->at(1).shapeOf(boxed->surfaces().front()).type == ShapeType::Box);
    }
};

ORRERY_SUITE(LayoutTest)

} // namespace orrery::test

#include "layout_test.moc"
