#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/footprint.h"
#include "engine/scene/scene_builder.h"
#include "tests/support/suite.h"

#include <random>

namespace orrery::test {

class KeyListTest : public QObject {
    Q_OBJECT

    static_assert(std::ranges::random_access_range<const KeyList>);

    static std::vector<Key> ramp(int count) {
        std::vector<Key> keys;
        for (int index = 0; index < count; ++index)
            keys.push_back({index / 64.0, Vec3(index, 0, 0)});
        return keys;
    }

private slots:
    void aSharedListReadsAsItsVectorDoes() {
        std::mt19937 random(1);
        std::vector<Key> expected = ramp(3000);
        KeyList list = expected;
        while (expected.size() > 10) {
            list.share();
            const KeyList earlier = list;
            const std::vector<Key> expectedEarlier = expected;
            const auto first = static_cast<std::ptrdiff_t>(random() % (expected.size() - 1));
            const auto last = std::min<std::ptrdiff_t>(first + 200, std::ssize(expected) - 1);
            for (std::vector<Key>* keys : {&expected, &list.edit()}) {
                keys->erase(keys->begin() + first, keys->begin() + last);
                keys->front().unknown += 'x';
            }
            list.share();
            QVERIFY(std::ranges::equal(list, expected) && list == KeyList(expected) && list != earlier);
            QVERIFY(std::ranges::equal(earlier, expectedEarlier));
        }
    }

    void anEditKeepsOnlyTheKeysAroundIt_data() {
        QTest::addColumn<bool>("isOfClip");
        QTest::newRow("a track") << false;
        QTest::newRow("a clip") << true;
    }

    void anEditKeepsOnlyTheKeysAroundIt() {
        QFETCH(const bool, isOfClip);
        constexpr int count = 20'000;
        SceneBuilder first;
        const NodeId id = first.add(Node("Mover"));
        Node clip("Take", NodeType::Clip);
        clip.set(attr::clipPlays, true);
        (isOfClip ? clip.channels.emplace_back(Channel{id, {&attr::position}}).track
                  : first.edit(id).editTrack(attr::position))
            .keys = ramp(count);
        first.add(clip);
        const Scene scene = must(first.freeze());
        const std::size_t whole = bytesBeside(scene, Scene());
        QVERIFY(whole > count * sizeof(Key));

        SceneBuilder keyed(scene);
        keyed.edit(id).editTrack(attr::position).put({100.001, Vec3(0)});
        const Scene longer = must(keyed.freeze());
        QCOMPARE(longer.node(id).track(attr::position)->keys.size(), count + 1U);
        QVERIFY(bytesBeside(scene, longer) < whole / 20);

        SceneBuilder renamed(scene);
        renamed.edit(id).name = "Other";
        QVERIFY(bytesBeside(scene, must(renamed.freeze())) < whole / 100);
    }
};

ORRERY_SUITE(KeyListTest)

} // namespace orrery::test

#include "key_list_test.moc"
