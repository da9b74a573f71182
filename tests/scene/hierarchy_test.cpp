#include "engine/io/scene_format.h"
#include "engine/scene/edits.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/scene/hierarchy/hierarchy.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/scene/scene_builder.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace orrery::test {

class HierarchyTest : public QObject {
    Q_OBJECT

    using enum hierarchy::Components;

    /// Children come before their parents, as they may in a file.
    static Scene street() {
        return sceneOf(R"({"id": 7, "name": "Bulb", "type": "light"},
                          {"id": 6, "name": "Screw"},
                          {"id": 5, "name": "Pole", "component": true, "children": [6]},
                          {"id": 4, "name": "Lamp", "children": [5, 7]},
                          {"id": 3, "name": "North", "children": [4]},
                          {"id": 8, "name": "Eye", "type": "camera"},
                          {"id": 2, "name": "South", "type": "physics_root", "children": [4]})");
    }

    static std::string listed(const Scene& scene, const std::vector<Path>& paths) {
        std::string text;
        for (const Path& path : paths)
            text += (text.empty() ? "" : " ") + formatPath(scene, path);
        return text;
    }

    static Scene rootsNamed(const std::vector<std::string>& names) {
        SceneBuilder draft;
        for (const std::string& name : names)
            draft.add(Node(name));
        return must(draft.freeze());
    }

    static Result<Scene> chain(std::size_t length) {
        SceneBuilder draft;
        std::optional<NodeId> last;
        for (std::size_t level = 0; level < length; ++level)
            last = draft.add(Node("Link"), last);
        return draft.freeze();
    }

private slots:
    void aSharedNodeOccursOncePerPath() {
        const Scene scene = street();
        const Occurrences occurrences(scene);
        std::vector<Path> screws;
        for (const std::size_t index : occurrences.ofNode(NodeId{6}))
            screws.push_back(occurrences.pathOf(index));
        QCOMPARE(listed(scene, screws), "/North/Lamp/Pole/Screw /South/Lamp/Pole/Screw");
        QVERIFY(scene.isShared(NodeId{4}) && !scene.isShared(NodeId{6}));

        QCOMPARE(occurrences.size(), 11U);
        for (std::size_t index = 0; index < occurrences.size(); ++index)
            QCOMPARE(occurrences.find(occurrences.pathOf(index)), index);
    }

    void aPathIsFoundAmongManySiblings() {
        SceneBuilder draft(street());
        const NodeId crowd = draft.add(Node("Crowd"));
        std::vector<NodeId> people;
        for (int count = 0; count < 300; ++count) {
            draft.add(Node("Post"));
            people.push_back(draft.add(Node("Person"), crowd));
        }
        std::ranges::reverse(draft.edit(crowd).children);
        draft.edit(people.back()).children.push_back(people.front()); // A grandchild before it is a child.
        const Scene scene = must(draft.freeze());
        const Occurrences earlier(scene);

        const Scene renamed = must(rename(scene, people.front(), "Child"));
        const Occurrences later(renamed, earlier, earlier.ofNode(people.front()));
        for (const Occurrences* occurrences : {&later, &earlier}) {
            for (std::size_t index = 0; index < occurrences->size(); ++index)
                QCOMPARE(occurrences->find(occurrences->pathOf(index)), index);
            for (const Path& path : {Path{people.front()}, Path{crowd, crowd}, Path{crowd, NodeId{9999}, crowd}})
                QCOMPARE(occurrences->find(path), noIndex);
        }
    }

    void aPathIsInTheSceneOnlyFromARootDown() {
        const Scene scene = street();
        QVERIFY(scene.contains({NodeId{3}, NodeId{4}}) && scene.contains({}));
        for (const Path& path : {Path{NodeId{4}}, Path{NodeId{3}, NodeId{5}}, Path{NodeId{3}, NodeId{99}}}) {
            QVERIFY(!scene.contains(path));
            QCOMPARE(Occurrences(scene).find(path), noIndex);
        }
    }

    void camerasAndLightsHaveSectionsOfTheirOwn() {
        const Scene scene = street();
        const auto sections = hierarchy::sections(Occurrences(scene));
        QCOMPARE(listed(scene, sections.roots), "/North /South");
        QCOMPARE(listed(scene, sections.cameras), "/Eye");
        QCOMPARE(listed(scene, sections.lights), "/North/Lamp/Bulb /South/Lamp/Bulb");
    }

    void componentsAreHiddenUnlessAskedFor() {
        const Scene scene = street();
        QCOMPARE(hierarchy::children(scene, NodeId{4}), std::vector{NodeId{7}});
        QCOMPARE(hierarchy::children(scene, NodeId{4}, Shown), (std::vector{NodeId{5}, NodeId{7}}));
        QCOMPARE(hierarchy::index(scene).size(), 5U);
        QCOMPARE(hierarchy::index(scene, Shown).size(), 7U);

        const Path screw = pathIn(scene, "/South/Lamp/Pole/Screw");
        QCOMPARE(formatPath(scene, hierarchy::rowFor(scene, screw, Hidden)), "/South/Lamp");
        QCOMPARE(hierarchy::rowFor(scene, screw, Shown), screw);
    }

    void theIndexSeesANewNode() {
        const Scene before = street();
        SceneBuilder draft(before);
        const NodeId moth = draft.add(Node("Moth"), NodeId{4});
        const Scene after = must(draft.freeze());
        QVERIFY(!hierarchy::index(before).contains(moth));
        QCOMPARE(hierarchy::index(after).at(moth)->name, "Moth");
    }

    void ancestryFollowsEveryParent() {
        const Scene scene = street();
        QVERIFY(isAtOrAbove(scene, NodeId{2}, NodeId{6}) && isAtOrAbove(scene, NodeId{3}, NodeId{6}));
        QVERIFY(!isAtOrAbove(scene, NodeId{6}, NodeId{3}) && !isAtOrAbove(scene, NodeId{7}, NodeId{6}));
    }

    void namesakesAreNumberedAndSpecialLettersEscaped() {
        const Scene scene = rootsNamed({"Crate", "Crate", "Crate[2]", "a/b", "x=y", "back\\", "rig:Hips", "Größe ]"});
        const std::vector<std::string> expected{"/Crate", "/Crate[2]", "/Crate\\[2]", "/a\\/b",
                                                "/x\\=y", "/back\\\\", "/rig:Hips",   "/Größe ]"};
        for (std::size_t index = 0; index < expected.size(); ++index) {
            const Path path{scene.roots()[index]};
            QCOMPARE(formatPath(scene, path), expected[index]);
            QCOMPARE(pathIn(scene, expected[index]), path);
        }
        QCOMPARE(pathIn(scene, "/Crate[1]/"), pathIn(scene, "/Crate"));
        QVERIFY(pathIn(scene, "/").empty());
    }

    void aWrongPathSaysWhatIsThere() {
        const Scene scene = street();
        VERIFY_FAILS(parsePath(scene, "/North/Lump"), "under /North; it has Lamp");
        VERIFY_FAILS(parsePath(scene, "/North[2]"), "North[2]");
        VERIFY_FAILS(parsePath(scene, "North"), "must start with /");
        for (const char* text : {"/North[", "/North[1", "/North[x]", "/North[1]x", "/North[99999999999999999999]"})
            VERIFY_FAILS(parsePath(scene, text), "bad path");
    }

    void brokenGraphsAreRefused() {
        VERIFY_FAILS(readScene(sceneText(R"({"id": 1, "name": "Top", "children": [2]},
                                            {"id": 2, "name": "Hen", "children": [3]},
                                            {"id": 3, "name": "Egg", "children": [2]})")),
                     "cycle: Hen > Egg > Hen");
        VERIFY_FAILS(readScene(sceneText(R"({"id": 1, "name": "Self", "children": [1]})")), "cycle: Self > Self");
        VERIFY_FAILS(readScene(sceneText(R"({"id": 5}, {"id": 5})")), "duplicate node id 5");
        VERIFY_FAILS(readScene(sceneText(R"({"id": 1, "children": [31]})")), "lists child 31");
        VERIFY_FAILS(readScene(sceneText(R"({"id": 1, "children": [2, 2]}, {"id": 2})")), "twice");
    }

    void pathsAreCountedBeforeTheyAreFlattened() {
        SceneBuilder draft;
        NodeId top = draft.add(Node("Top"));
        for (int doubling = 0; doubling < 80; ++doubling) {
            const NodeId left = draft.add(Node("Left"), top);
            const NodeId right = draft.add(Node("Right"), top);
            top = draft.add(Node("Join"), left);
            draft.edit(right).children.push_back(top);
        }
        VERIFY_FAILS(draft.freeze(), "paths");
    }

    void theDeepestHierarchyIsWalkedWithoutRecursion() {
        const Scene scene = must(chain(deepestPath));
        QCOMPARE(Occurrences(scene).pathOf(deepestPath - 1).size(), deepestPath);
        QCOMPARE(hierarchy::index(scene).size(), deepestPath);
        QCOMPARE(must(removeNodes(scene, scene.roots())).nodes().size(), 0U);
        VERIFY_FAILS(chain(deepestPath + 1), "levels deep");
    }
};

ORRERY_SUITE(HierarchyTest)

} // namespace orrery::test

#include "hierarchy_test.moc"
