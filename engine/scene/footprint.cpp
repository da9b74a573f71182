#include "engine/scene/footprint.h"

#include <unordered_set>

namespace orrery {
namespace {

/// Counts each block of shared storage once.
class Tally {
public:
    std::size_t bytes = 0;

    void add(const Entity& entity) {
        bytes += entity.unknown.size();
        for (const AttributeSet::Entry& entry : entity.attributes.entries()) {
            bytes += sizeof(entry);
            std::visit([this](const auto& held) { addValue(held); }, entry.value);
        }
    }

    void add(const Node& node) {
        add(static_cast<const Entity&>(node));
        bytes += sizeof(node) + node.name.size() + std::span(node.children).size_bytes();
        for (const Track& track : node.tracks)
            add(track.keys);
        for (const Channel& channel : node.channels)
            add(channel.track.keys);
    }

private:
    void add(const KeyList& keys) {
        bytes += sizeof(Channel) + (keys.runs().empty() ? keys.size() * sizeof(Key) : 0);
        addShared(keys.runs());
        for (const KeyList::Run& run : keys.runs())
            addShared(std::span(*run));
    }

    template <class T>
    void addValue(const T& value) {
        if constexpr (std::is_same_v<T, std::string>)
            bytes += value.size();
        else if constexpr (!std::is_trivially_copyable_v<T>)
            addShared(value.items());
    }

    template <class T>
    void addShared(std::span<const T> block) {
        if (seen_.insert(block.data()).second)
            bytes += block.size_bytes();
    }

    std::unordered_set<const void*> seen_;
};

} // namespace

std::size_t bytesBeside(const Scene& kept, const Scene& other) {
    // An edit copies a chunk of each table that it touches, and each table's list of chunks.
    constexpr std::size_t bytesOfTables = 16 << 10;
    constexpr std::size_t nodesForEachByte = 5;

    Tally tally;
    const auto tallyDifferences = [&tally](const Scene& scene, const Scene& from) {
        const auto add = [&tally](const auto* own, const auto* /*theirs*/) {
            if (own)
                tally.add(*own);
        };
        tally.bytes = 0;
        Scene::NodeTable::forEachDifference(scene.nodes(), from.nodes(), add);
        Scene::MaterialTable::forEachDifference(scene.materials(), from.materials(), add);
        if (&scene.settings() != &from.settings())
            tally.add(scene.settings());
        if (scene.roots().data() != from.roots().data())
            tally.bytes += scene.roots().size_bytes();
    };
    tallyDifferences(other, kept); // So that what it holds too has been seen.
    tallyDifferences(kept, other);
    return tally.bytes + bytesOfTables + kept.nodes().size() / nodesForEachByte;
}

} // namespace orrery
