#include "engine/authoring/structure.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "tests/authoring/fixtures.h"
#include "tests/support/suite.h"

namespace orrery::test {

class StructureTest : public QObject {
    Q_OBJECT

    static Scene garage() {
        return sceneOf(R"({"id": 1, "name": "Car", "children": [3, 5]},
                          {"id": 2, "name": "Van", "position": [9, 0, 0], "children": [3]},
                          {"id": 3, "name": "Wheel", "position": [0, 1, 0], "children": [4]},
                          {"id": 4, "name": "Nut"}, {"id": 5, "name": "Seat"}, {"id": 6, "name": "Shed"})");
    }

    template <class Edit>
    static std::string after(const Edit& edit, std::initializer_list<std::string_view> paths) {
        if constexpr (std::is_invocable_v<const Edit&, Scene, std::vector<Path>>)
            return outline(must(edit(garage(), pathsIn(garage(), paths))).scene);
        else
            return outline(must(edit(garage(), pathsIn(garage(), paths), OwnJoints::Follow)).scene);
    }

    static Result<Edited> moved(const Scene& scene, std::initializer_list<std::string_view> paths,
                                std::string_view parent, std::size_t index = noIndex) {
        return reparent(scene, pathsIn(scene, paths), pathIn(scene, parent), index);
    }

    static Result<Edited> linked(std::string_view path, std::string_view parent) {
        return link(garage(), pathsIn(garage(), {path}), pathIn(garage(), parent), 0);
    }

private slots:
    void topmostKeepsOrder() {
        const Scene scene = garage();
        QCOMPARE(topmost(pathsIn(scene, {"/Van/Wheel", "/Car/Wheel/Nut", "/Car", "/Van/Wheel", "/Car/Seat"})),
                 pathsIn(scene, {"/Van/Wheel", "/Car"}));
    }

    void aDuplicateLinksWhatIsUsedOutside() {
        QCOMPARE(after(duplicate, {"/Car"}), "Car(Wheel*(Nut) Seat) Car 2(Wheel*(Nut) Seat) Van(Wheel*(Nut)) Shed");
        const Edited both = must(duplicate(garage(), pathsIn(garage(), {"/Van", "/Car"})));
        QCOMPARE(both.selection, pathsIn(both.scene, {"/Car 2", "/Van 2"}));
        QCOMPARE(idIn(both.scene, "/Car 2/Wheel"), idIn(both.scene, "/Van 2/Wheel"));
        QVERIFY(idIn(both.scene, "/Car 2/Wheel") != idIn(both.scene, "/Car/Wheel"));
    }

    void anArrayStepsInSceneSpace() {
        const Scene scene = with(with(garage(), "/Car:scale=[2,2,2]"), "/Car:rotation=[0,90,0]");
        const Edited row = must(array(scene, pathsIn(scene, {"/Car/Seat"}), 3, {1, 0, 0}));
        QCOMPARE(outline(row.scene, pathIn(scene, "/Car")), "Wheel*(Nut) Seat Seat 2 Seat 3");
        VERIFY_NEAR(placementIn(row.scene, "/Car/Seat 3").pose.position, Vec3(2, 0, 0), 1e-12);
        VERIFY_FAILS(array(scene, row.selection, 2, Vec3(1)), "no longer");
        VERIFY_FAILS(array(row.scene, row.selection, 1, Vec3(1)), "at least 2");
        VERIFY_FAILS(array(row.scene, row.selection, 2'000'000'000, Vec3(1)), "the most at once");
    }

    void aGroupTakesThePlaceOfTheFirst() {
        QCOMPARE(after(group, {"/Shed", "/Van"}), "Car(Wheel*(Nut) Seat) Group(Van(Wheel*(Nut)) Shed)");
        QCOMPARE(after(wrapInPhysicsRoot, {"/Car/Wheel"}), "Car(World(Wheel*(Nut)) Seat) Van(Wheel*(Nut)) Shed");
        const Scene grouped = must(group(garage(), pathsIn(garage(), {"/Shed", "/Van/Wheel"}))).scene;
        QCOMPARE(placementIn(grouped, "/Van/Group/Shed").pose.position, Vec3(0));
        VERIFY_FAILS(group(garage(), pathsIn(garage(), {"/Car/Wheel", "/Van/Wheel"})), "twice");
    }

    void aNewWorldFallsTheSameWay() {
        const Scene scene = with(garage(), "/Car:rotation=[0,0,90]");
        const Scene wrapped = must(wrapInPhysicsRoot(scene, pathsIn(scene, {"/Car/Seat"}))).scene;
        QCOMPARE(nodeIn(wrapped, "/Car/World").get(attr::gravity), Vec3(-9.81, 0, 0));
    }

    void anIndexCountsTheChildrenBeforeTheMove() {
        const Scene row = sceneOf(R"({"id": 1, "name": "A"}, {"id": 2, "name": "B"}, {"id": 3, "name": "C"},
                                     {"id": 4, "name": "D"})");
        QCOMPARE(outline(must(moved(row, {"/A"}, "/", 2)).scene), "B A C D");
        QCOMPARE(outline(must(moved(row, {"/D", "/B"}, "/", 0)).scene), "B D A C");
        QCOMPARE(outline(must(moved(row, {"/A", "/C"}, "/", 2)).scene), "B A C D");
        QCOMPARE(outline(must(moved(row, {"/C", "/A"}, "/D")).scene), "B D(A C)");
        QCOMPARE(outline(must(moved(garage(), {"/Car/Seat"}, "/", 1)).scene),
                 "Car(Wheel*(Nut)) Seat Van(Wheel*(Nut)) Shed");
    }

    void reparentingKeepsKeyedMotion() {
        const Scene keyed = sceneOf(R"({"id": 1, "name": "Parent", "position": [1, 2, 3]},
            {"id": 2, "name": "Top", "tracks": {
                "position": [{"time": 0, "value": [0, 0, 0], "ease": "cubic"},
                             {"time": 1, "value": [1, 3, 0], "ease": "cubic"}, {"time": 2, "value": [4, 4, -1]}],
                "rotation": [{"time": 0, "value": [0, 0, 0]}, {"time": 1, "value": [0, 720, 0], "ease": "smooth"},
                             {"time": 2, "value": [40, 720, 10]}],
                "scale": [{"time": 0, "value": [1, 1, 1]}, {"time": 2, "value": [1, 2, 3]}]}})");
        for (const auto& [rotation, scale] :
             {std::pair("0,0,0", "1,1,1"), std::pair("0,40,0", "2,2,2"), std::pair("30,10,70", "0.5,0.5,0.5"),
              std::pair("0,0,0", "-1,1,1"), std::pair("20,0,50", "3,-3,3")}) {
            const Scene before = with(with(keyed, fmt::format("/Parent:rotation=[{}]", rotation)),
                                      fmt::format("/Parent:scale=[{}]", scale));
            const Scene scene = must(moved(before, {"/Top"}, "/Parent")).scene;
            for (int frame = 0; frame <= 40; ++frame)
                VERIFY_NEAR(gap(placementIn(scene, "/Parent/Top", frame / 20.0).matrix(),
                                placementIn(before, "/Top", frame / 20.0).matrix()),
                            0, 0.005);
        }
    }

    void aSpinKeepsItsKeysWhereEulerAnglesCanDescribeIt() {
        const Scene before = sceneOf(R"({"id": 1, "name": "Parent", "rotation": [0, 40, 0]}, {"id": 2, "name": "Top",
            "tracks": {"rotation": [{"time": 0, "value": [0, 0, 0]}, {"time": 1, "value": [0, 720, 0]}]}})");
        const Scene turned = must(moved(before, {"/Top"}, "/Parent")).scene;
        const Track& spin = *nodeIn(turned, "/Parent/Top").track(attr::rotation);
        QCOMPARE(valueAs<Vec3>(spin.keys[1].value), Vec3(0, 680, 0));
    }

    void reparentingUndoesAStretchedParent() {
        const Scene before = with(with(garage(), "/Van:scale=[2,-4,1]"), "/Shed:rotation=[0,0,90]");
        const Scene scene = must(moved(before, {"/Shed"}, "/Van")).scene;
        VERIFY_NEAR(gap(placementIn(scene, "/Van/Shed").matrix(), placementIn(before, "/Shed").matrix()), 0, 1e-12);
    }

    void aSharedNodeKeepsItsAttributes() {
        const Scene scene = must(moved(garage(), {"/Van/Wheel"}, "/Shed")).scene;
        QCOMPARE(outline(scene), "Car(Wheel*(Nut) Seat) Van Shed(Wheel*(Nut))");
        QCOMPARE(nodeIn(scene, "/Car/Wheel"), nodeIn(garage(), "/Car/Wheel"));
        VERIFY_FAILS(moved(garage(), {"/Van/Wheel"}, "/"), "\"Wheel\" has another parent");
    }

    void linkingAddsAParent() {
        QCOMPARE(outline(must(linked("/Car/Seat", "/Van")).scene),
                 "Car(Wheel*(Nut) Seat*) Van(Seat* Wheel*(Nut)) Shed");
        QCOMPARE(outline(must(linked("/Shed", "/Van")).scene), "Car(Wheel*(Nut) Seat) Van(Shed Wheel*(Nut))");
        VERIFY_FAILS(linked("/Car/Seat", "/"), "top level");
    }

    void cyclesAndSecondLinksAreRefusedByName() {
        VERIFY_FAILS(linked("/Car", "/Van/Wheel/Nut"), "\"Car\" cannot go inside \"Nut\"");
        VERIFY_FAILS(moved(garage(), {"/Car"}, "/Car"), "itself");
        VERIFY_FAILS(linked("/Car/Wheel", "/Van"), "\"Wheel\" is already under \"Van\"");
        VERIFY_FAILS(moved(garage(), {"/Car/Wheel"}, "/Van"), "already under");
    }

    void unlinkingLeavesOtherOccurrences() {
        QCOMPARE(after(unlinkHere, {"/Car/Wheel"}), "Car(Seat) Van(Wheel(Nut)) Shed");
        QCOMPARE(after(unlinkHere, {"/Car"}), "Van(Wheel(Nut)) Shed");
        QCOMPARE(after(unlinkHere, {"/Car/Wheel", "/Van/Wheel"}), "Car(Seat) Van Shed");
        QCOMPARE(after(deleteEverywhere, {"/Car/Wheel"}), "Car(Seat) Van Shed");
    }

    void makingUniqueUnsharesThePath() {
        const Edited edited = must(makeUnique(garage(), pathIn(garage(), "/Van/Wheel/Nut")));
        QCOMPARE(outline(edited.scene), "Car(Wheel(Nut) Seat) Van(Wheel(Nut)) Shed");
        QCOMPARE(edited.selection, pathsIn(edited.scene, {"/Van/Wheel/Nut"}));
        QCOMPARE(outline(must(makeUnique(garage(), pathIn(garage(), "/Car/Wheel"))).scene), outline(edited.scene));
        VERIFY_FAILS(makeUnique(edited.scene, edited.selection.front()), "already unique");
    }
};

ORRERY_SUITE(StructureTest)

} // namespace orrery::test

#include "structure_test.moc"
