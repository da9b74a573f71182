#pragma once

#include "engine/physics/backends/backends.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/timeline/timeline.h"

namespace orrery {

/// The worlds of one scene, by number: `default`, one for each occurrence of a physics root, and `default2d`. It says
/// which of them anything belongs to, and what builds each. A world is built only when it has to be stepped.
class WorldRegistry {
public:
    struct Entry {
        WorldId id;
        std::size_t root = noIndex; // The occurrence of its physics root; none for a default world.
        Backend backend;
    };

    /// Warns of backends that the scene names and that are passed over.
    WorldRegistry(std::shared_ptr<const Timeline> timeline, const Backends& backends, Warnings& warnings);

    std::span<const Entry> entries() const { return entries_; }
    std::size_t defaultWorld(bool isFlat = false) const { return isFlat ? entries_.size() - 1 : 0; }
    /// That of the innermost root of this kind at or above the occurrence, or else the default one. `noIndex` is the
    /// top level.
    std::size_t worldAround(std::size_t occurrence, bool isFlat) const;
    /// The same, for the kind that the occurrence has itself.
    std::size_t worldOf(std::size_t occurrence) const;
    /// A path that is not in the scene has no root above it.
    std::size_t worldOf(const Path& path) const { return worldOf(timeline_->occurrences().find(path)); }
    /// `noIndex` if it is not in the scene.
    std::size_t find(const WorldId& id) const;

private:
    std::shared_ptr<const Timeline> timeline_;
    std::vector<Entry> entries_;
};

} // namespace orrery
