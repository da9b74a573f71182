#pragma once

#include "engine/simulation/scripting.h"

namespace orrery {

/// A world's spec with the changes of its scripts, for the stepper that obeys them and for all who read its recording.
class AlteredSpec {
public:
    explicit AlteredSpec(WorldSpec authored) : spec_(std::move(authored)) {}
    AlteredSpec(const AlteredSpec&) = delete; // Its links point at its own nodes.
    AlteredSpec& operator=(const AlteredSpec&) = delete;

    const WorldSpec& spec() const { return spec_; }
    const Node& nodeOf(std::size_t member) const;

    /// Returns whether the properties of the member's body have changed.
    bool apply(const command::Alter& change);
    void setLayers(const LayerMatrix& layers) { spec_.layers = layers; }

private:
    void alterSubtree(std::size_t top, double despawn);

    WorldSpec spec_;
    std::map<std::size_t, Node> nodes_; // By member.
};

} // namespace orrery
