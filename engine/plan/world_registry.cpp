#include "engine/plan/world_registry.h"

#include "engine/scene/attributes/settings.h"

#include <algorithm>

namespace orrery {

WorldRegistry::WorldRegistry(std::shared_ptr<const Timeline> timeline, const Backends& backends, Warnings& warnings)
    : timeline_(std::move(timeline)) {
    const Occurrences& occurrences = timeline_->occurrences();
    const auto add = [&](std::size_t root, bool isFlat) {
        const WorldId id{occurrences.pathOf(root), isFlat};
        if (const auto own = backends.factories.find(id.root); own != backends.factories.end() && root != noIndex)
            return entries_.push_back({id, root, {"factory", own->second}});
        const std::string named = root == noIndex ? "" : occurrences[root].node->get(attr::backend);
        const std::string& usual = timeline_->scene().settings().get(attr::physicsBackend);
        entries_.push_back({id, root, backends.choose(named, usual, warnings, isFlat)});
    };
    add(noIndex, false);
    for (const std::size_t actor : timeline_->actors())
        if (occurrences[actor].node->isPhysicsRoot())
            add(actor, occurrences[actor].isFlat);
    add(noIndex, true);
}

std::size_t WorldRegistry::worldAround(std::size_t occurrence, bool isFlat) const {
    const std::size_t root = occurrence == noIndex ? noIndex : timeline_->occurrences()[occurrence].rootFor(isFlat);
    if (root == noIndex)
        return defaultWorld(isFlat);
    const auto entry = std::ranges::lower_bound(entries_.begin() + 1, entries_.end(), root, {}, &Entry::root);
    return static_cast<std::size_t>(entry - entries_.begin());
}

std::size_t WorldRegistry::worldOf(std::size_t occurrence) const {
    return worldAround(occurrence, occurrence != noIndex && timeline_->occurrences()[occurrence].isFlat);
}

std::size_t WorldRegistry::find(const WorldId& id) const {
    const auto entry = std::ranges::find(entries_, id, &Entry::id);
    return entry == entries_.end() ? noIndex : static_cast<std::size_t>(entry - entries_.begin());
}

} // namespace orrery
