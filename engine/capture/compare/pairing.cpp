#include "engine/capture/compare/pairing.h"

#include "engine/capture/compare/ghost.h"
#include "engine/scene/attributes/capture.h"

namespace orrery {
namespace {

/// Empty for a body that cannot be told in that way.
using BodyLabel = std::string (*)(const ComparedRun&, std::size_t);

const Node& nodeIn(const ComparedRun& side, std::size_t occurrence) {
    return *side.playback->occurrences()[occurrence].node;
}

std::string namesFromWorld(const ComparedRun& side, std::size_t body) {
    const std::size_t root = side.worldOf(body).root;
    std::string names;
    for (; body != noIndex; body = body == root ? noIndex : side.playback->occurrences()[body].parent)
        names += nodeIn(side, body).name + '\0';
    return names;
}

std::string recordedId(const ComparedRun& side, std::size_t body) {
    const std::int64_t id = nodeIn(side, body).get(attr::captureId);
    return id == 0 ? "" : std::to_string(id);
}

std::string bareName(const ComparedRun& side, std::size_t body) {
    return nodeIn(side, body).name;
}

/// Bodies with one label pair up in order.
void pairBy(BodyLabel labelOf, Pairing& pairing, std::set<std::size_t>& spare) {
    std::multimap<std::string, std::size_t> waiting;
    for (const std::size_t body : spare)
        waiting.emplace(labelOf(pairing.other, body), body);
    waiting.erase("");
    for (Pairing::Pair& pair : pairing.pairs) {
        if (pair.other != noIndex || waiting.empty())
            continue;
        if (const auto [first, end] = waiting.equal_range(labelOf(pairing.own, pair.own)); first != end) {
            pair.other = waiting.extract(first).mapped();
            spare.erase(pair.other);
        }
    }
}

} // namespace

ComparedRun ComparedRun::of(std::shared_ptr<const Playback> playback, std::string name) {
    ComparedRun side{std::move(playback), std::move(name)};
    const Occurrences& occurrences = side.playback->occurrences();
    const auto addBodies = [&](std::size_t first, std::size_t end) {
        for (; first < end; ++first)
            if (side.playback->bodyOf[first] != noIndex)
                side.bodies.push_back(first);
    };
    if (const std::size_t holder = ghostHolderOf(*side.playback); holder != noIndex) {
        side.start = occurrences[holder].node->get(attr::ghostStart);
        addBodies(holder, occurrences[holder].end);
    }
    if (side.bodies.empty())
        addBodies(0, occurrences.size());
    return side;
}

bool ComparedRun::isCaptured() const {
    return std::ranges::all_of(bodies, [&](std::size_t body) { return worldOf(body).def->isCaptured(); });
}

Pairing::Pairing(ComparedRun ownRun, ComparedRun otherRun) : own(std::move(ownRun)), other(std::move(otherRun)) {
    for (const std::size_t body : own.bodies)
        pairs.push_back({.own = body});
    std::set<std::size_t> spare(other.bodies.begin(), other.bodies.end());
    pairBy(namesFromWorld, *this, spare);
    if (!own.isCaptured() || !other.isCaptured()) // Two runs of a program may give one ID to different bodies.
        pairBy(recordedId, *this, spare);
    pairBy(bareName, *this, spare);
    for (const std::size_t body : spare)
        pairs.push_back({.other = body});
}

std::string Pairing::pathOf(const Pair& pair) const {
    return pair.own != noIndex ? own.playback->pathOf(pair.own) : other.playback->pathOf(pair.other);
}

std::string Pairing::nameOf(const Pair& pair) const {
    return pair.own != noIndex ? bareName(own, pair.own) : bareName(other, pair.other);
}

Pose Pairing::ownFromOther(const Pair& pair) const {
    if (!recordedId(own, pair.own).empty() && !recordedId(other, pair.other).empty())
        return {};
    const auto frameOf = [](const ComparedRun& side, std::size_t body) {
        const std::size_t root = side.worldOf(body).root;
        return root == noIndex ? Pose() : side.playback->timeline->placementAt(root, 0.0).pose;
    };
    return frameOf(own, pair.own).inverse() * frameOf(other, pair.other);
}

} // namespace orrery
