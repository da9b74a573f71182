#pragma once

#include "engine/world/scripts/commands.h"
#include "engine/world/scripts/scripting.h"

namespace orrery {

/// A world's def with the changes of its scripts, for the stepper that obeys them and for all who read its recording.
class AlteredDef {
public:
    explicit AlteredDef(WorldDef authored) : def_(std::move(authored)) {}

    const WorldDef& def() const { return def_; }

    /// Returns whether the properties of the member's body have changed.
    bool apply(const command::Alter& change);
    void setLayers(const LayerMatrix& layers) { def_.layers = layers; }

private:
    void animate(std::size_t body);
    void animateDependents(const Member& member, bool hasTurned);
    void endSources(const Member& member, double time);
    void freeSubtree(std::size_t top);
    void endSubtree(std::size_t top, double time);

    WorldDef def_;
};

} // namespace orrery
