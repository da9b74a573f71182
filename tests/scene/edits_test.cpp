#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/terrain.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/diff.h"
#include "engine/scene/edits.h"
#include "engine/scene/scene_builder.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace orrery::test {

class EditsTest : public QObject {
    Q_OBJECT

    using Ids = std::vector<NodeId>;

    static constexpr NodeId car{1};
    static constexpr NodeId van{2};
    static constexpr NodeId wheel{3};
    static constexpr NodeId nut{4};
    static constexpr NodeId seat{5};
    static constexpr MaterialId rubber{1};

    static Scene garage() {
        return sceneOf(R"({"id": 1, "name": "Car", "children": [3, 5]}, {"id": 2, "name": "Van", "children": [3]},
                          {"id": 3, "name": "Wheel", "children": [4], "material": 1, "shape": {"type": "cylinder"}},
                          {"id": 4, "name": "Nut"}, {"id": 5, "name": "Seat"})",
                       R"("materials": [{"id": 1, "name": "Rubber"}, {"id": 2, "name": "Steel"}])");
    }

    /// The initial of each counter, once for each time that it has advanced.
    static std::string advanced(const Scene& before, const Result<Scene>& after) {
        const Versions was = before.versions();
        const Versions is = must(after).versions();
        return std::string(is.topology - was.topology, 'T') + std::string(is.geometry - was.geometry, 'G') +
               std::string(is.material - was.material, 'M') + std::string(is.assignment - was.assignment, 'A');
    }

private slots:
    void everyAttributeIsDescribedAndAcceptsItsDefault() {
        for (const AttributeInfo* attribute : attributeTable()) {
            const std::string name(attribute->name);
            std::vector<Owner> owners{Owner::Material, Owner::Settings};
            for (std::size_t type = 0; type < nodeTypeNames.size(); ++type)
                owners.emplace_back(static_cast<NodeType>(type));
            for (const Owner owner : owners)
                if (attribute->owners.contains(owner))
                    QVERIFY2(findAttribute(owner, attribute->name) == attribute, name.c_str());
            QVERIFY2(!attribute->label.empty() && !attribute->section.empty() && attribute->help.ends_with('.'),
                     name.c_str());
            QVERIFY2(must(attribute->validate(attribute->fallback)) == attribute->fallback, name.c_str());
        }
        QVERIFY(findAttribute(NodeType::Mob, "body.mass") == &attr::bodyMass);
        QVERIFY(!findAttribute(NodeType::Light, "body.mass"));
    }

    void anEditLeavesTheOldSceneAndSharesTheRest() {
        const Scene before = garage();
        const Scene after = must(setAttribute(before, wheel, attr::position, Vec3(1, 2, 3)));
        QCOMPARE(before.node(wheel).get(attr::position), Vec3(0));
        QCOMPARE(after.node(wheel).get(attr::position), Vec3(1, 2, 3));
        QVERIFY(&after.node(car) == &before.node(car));
    }

    void aDefaultIsNotStored() {
        const Scene scene = with(with(garage(), "/Car:opacity=0.5"), "/Car:opacity=1");
        QVERIFY(scene.node(car).attributes.entries().empty());
    }

    void aRefusedEditNamesTheCause() {
        const Scene scene = garage();
        VERIFY_FAILS(setAttribute(scene, wheel, attr::bodyMass, -1.0), "body.mass must be a number of at least");
        VERIFY_FAILS(setAttribute(scene, wheel, attr::opacity, 2.0), "Wheel");
        VERIFY_FAILS(setAttribute(scene, wheel, attr::position, Vec3(0, std::nan(""), 0)), "position");
        VERIFY_FAILS(setAttribute(scene, wheel, attr::position, true), "three numbers");
        VERIFY_FAILS(setAttribute(scene, wheel, attr::rotation, Quat(0, 0, 0, 0)), "not zero");
        VERIFY_FAILS(setAttribute(scene, wheel, attr::cameraFov, 30.0), "does not apply");
        VERIFY_FAILS(setAttribute(scene, wheel, attr::material, std::int64_t{77}), "material 77");
        VERIFY_FAILS(setAttribute(scene, NodeId{99}, attr::visible, false), "99");
        VERIFY_FAILS(setAttribute(scene, rubber, attr::restitution, 1.5), "from 0 to 1");
        VERIFY_FAILS(setSetting(scene, attr::physicsHz, 0.0), "physics_hz");
        VERIFY_FAILS(rename(scene, wheel, ""), "empty");
        VERIFY_FAILS(setTrack(scene, wheel, attr::bodyMass, {{0, 1.0}}), "cannot be keyed");
        VERIFY_FAILS(setTrack(scene, wheel, attr::opacity, {{1, 1.0}, {1, 0.5}}), "two keys at 1 s");
        VERIFY_FAILS(setAttribute(with(scene, "/Car:spawn=2"), car, attr::despawn, 1.0), "before spawn");
    }

    void eachKindOfEditAdvancesItsOwnCounters() {
        const Scene scene = garage();
        QCOMPARE(advanced(scene, setAttribute(scene, wheel, attr::position, Vec3(1))), "G");
        QCOMPARE(advanced(scene, setAttribute(scene, wheel, attr::shapeRadius, 2.0)), "G");
        QCOMPARE(advanced(scene, setAttribute(scene, wheel, attr::bodyType, toValue(BodyType::Static))), "G");
        QCOMPARE(advanced(scene, setTrack(scene, wheel, attr::position, {{0, Vec3(1)}})), "G");
        QCOMPARE(advanced(scene, setAttribute(scene, wheel, attr::shapeType, toValue(ShapeType::Box))), "TG");
        QCOMPARE(advanced(scene, setAttribute(scene, rubber, attr::permittivity, 7.0)), "M");
        QCOMPARE(advanced(scene, setAttribute(scene, wheel, attr::material, std::int64_t{2})), "A");
        QCOMPARE(advanced(scene, removeNodes(scene, std::array{seat})), "TA");
        QCOMPARE(advanced(scene, setAttribute(scene, wheel, attr::position, Vec3(0))), "");
    }

    void undoRestoresContentButAdvancesTheCounters() {
        const Scene original = garage();
        const Scene undone = with(original, "/Car:position=1,0,0").restored(original);
        QVERIFY(diff(original, undone).isEmpty());
        QCOMPARE(advanced(original, undone), "GG");
    }

    void anIdIsNotGivenOutAgainAfterUndo() {
        const Scene original = garage();
        SceneBuilder first(original);
        const NodeId undone = first.add(Node("First"));
        SceneBuilder second(must(first.freeze()).restored(original));
        QVERIFY(second.add(Node("Second")) != undone);
    }

    void theLargestIdLeavesRoomForMore() {
        SceneBuilder draft(sceneOf(R"({"id": 9007199254740991, "name": "Last"}, {"id": 1, "name": "First"})"));
        QCOMPARE(numberOf(draft.add(Node("New"))), 2);
        QCOMPARE(must(draft.freeze()).roots().size(), 3U);
    }

    void diffListsWhatChanged() {
        const Scene before = garage();
        SceneBuilder draft(must(removeNodes(before, std::array{seat})));
        const NodeId bike = draft.add(Node("Bike"));
        draft.edit(nut).name = "Bolt";
        draft.edit(van); // Written, but the same.
        draft.edit(rubber).set(attr::friction, 1.0);

        const SceneDiff changes = diff(before, must(draft.freeze()));
        QCOMPARE(changes.added, Ids{bike});
        QCOMPARE(changes.removed, Ids{seat});
        QCOMPARE(changes.changed, (Ids{car, nut}));
        QCOMPARE(changes.materials, std::vector{rubber});
        QVERIFY(changes.rootsChanged && !changes.settingsChanged);
        QVERIFY(diff(before, with(before, "/:fps=24")).settingsChanged);
    }

    void removingANodeKeepsWhatAnotherParentHolds() {
        const Scene scene = must(removeNodes(garage(), std::array{car}));
        QVERIFY(!scene.find(seat) && scene.find(nut));
        QVERIFY(std::ranges::equal(scene.parentsOf(wheel), Ids{van}));
        QCOMPARE(must(removeNodes(garage(), std::array{car, van})).nodes().size(), 0U);
    }

    void removingASharedNodeTakesItFromEveryParent() {
        const Scene scene = must(removeNodes(garage(), std::array{wheel}));
        QCOMPARE(scene.node(car).children, Ids{seat});
        QVERIFY(scene.node(van).children.empty() && !scene.find(nut));
    }

    void aNodeThatLosesItsLastParentBecomesARoot() {
        SceneBuilder draft(garage());
        std::erase(draft.edit(car).children, seat);
        QVERIFY(std::ranges::equal(must(draft.freeze()).roots(), Ids{car, van, seat}));
    }

    void aDraftThatLeavesADanglingReferenceIsRefused() {
        SceneBuilder withoutNode(garage());
        withoutNode.erase(nut);
        VERIFY_FAILS(withoutNode.freeze(), "lists child 4");

        SceneBuilder withoutMaterial(garage());
        withoutMaterial.erase(rubber);
        VERIFY_FAILS(withoutMaterial.freeze(), "uses material 1");
    }

    void aListThatHasPassedIsCheckedAgainForAnotherUse() {
        const Scene scene = sceneOf(R"({"id": 1, "name": "A", "shape": {"type": "mesh",
            "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2]], "lines": [[0, 1]]}},
            {"id": 2, "name": "Land", "type": "terrain"})");
        const Points fewer(std::vector(2, Vec3f(0)));
        for (int attempt = 0; attempt < 2; ++attempt)
            VERIFY_FAILS(setAttribute(scene, NodeId{1}, attr::shapeVertices, fewer), "uses vertex 2");
        SceneBuilder draft(scene);
        draft.edit(NodeId{2}).set(attr::terrainFill, scene.node(NodeId{1}).get(attr::shapeLines));
        VERIFY_FAILS(draft.freeze(), "6 whole numbers each");
    }
};

ORRERY_SUITE(EditsTest)

} // namespace orrery::test

#include "edits_test.moc"
