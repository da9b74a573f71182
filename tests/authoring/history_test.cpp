#include "engine/io/scene_format.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/scene_builder.h"
#include "tests/authoring/fixtures.h"
#include "tests/authoring/random_edits.h"
#include "tests/support/suite.h"

#include <map>
#include <set>

namespace orrery::test {

class HistoryTest : public QObject {
    Q_OBJECT

    /// The saved bytes without what no counter follows.
    static std::string versionedContent(const Scene& scene) {
        SceneBuilder draft(scene);
        draft.settings().attributes.reset(attr::duration);
        draft.settings().attributes.reset(attr::layerNames);
        return writeScene(must(draft.freeze()));
    }

private slots:
    void randomEditsStayValidAndUndoExactly() {
        std::set<std::string_view> accepted;
        for (unsigned seed = 1; seed <= 30; ++seed) {
            std::mt19937 random(seed);
            Scene scene = sceneOf(twoWorldNodes);
            std::vector<std::pair<Scene, std::string>> history; // With the bytes that each had when it was current.
            std::map<std::array<std::uint64_t, 4>, std::string> contents;
            const auto countersAreHonest = [&] {
                const auto [topology, geometry, material, assignment] = scene.versions();
                const std::string content = versionedContent(scene);
                return contents.try_emplace({topology, geometry, material, assignment}, content).first->second ==
                       content;
            };
            const auto undo = [&] {
                scene = scene.restored(history.back().first);
                const bool isRestored = writeScene(scene) == history.back().second;
                history.pop_back();
                return isRestored && countersAreHonest();
            };

            for (int step = 0; step < 60; ++step) {
                const auto [name, outcome] = randomEdit(scene, random);
                const std::string where = fmt::format("seed {}, step {}: {}", seed, step, name);
                if (!outcome) {
                    // Only the builder names IDs, so such a refusal means that the edit made an invalid scene.
                    QVERIFY2(outcome.error().message.find("(id ") == std::string::npos,
                             (where + ": " + outcome.error().message).c_str());
                    continue;
                }
                accepted.insert(name);
                history.emplace_back(scene, writeScene(scene));
                scene = outcome->scene;
                const std::string bytes = writeScene(scene);
                QVERIFY2(writeScene(must(readScene(bytes)).scene) == bytes, where.c_str());
                QVERIFY2(countersAreHonest(), where.c_str());
                if (random() % 6 == 0 || Occurrences(scene).size() > 150)
                    QVERIFY2(undo(), where.c_str());
            }
            while (!history.empty())
                QVERIFY2(undo(), fmt::format("seed {}", seed).c_str());
        }
        QCOMPARE(accepted.size(), randomEditKinds());
    }
};

ORRERY_SUITE(HistoryTest)

} // namespace orrery::test

#include "history_test.moc"
