#pragma once

#include "engine/authoring/rigs/figure.h"
#include "engine/scene/scene_builder.h"

namespace orrery::ragdoll {

/// The clips that move a figure's bones. Bones without bodies, such as fingers, would go on moving after it has gone
/// limp, so each clip that plays gives way to a *cut*: a copy beside it that ends then.
class CutClips {
public:
    CutClips(const Occurrences& occurrences, const Figure& figure);

    /// Whether any has been turned on or off since they were cut.
    bool areSwitched() const;
    /// Each clip plays in place of its cut. The hierarchy stays as it is.
    void resume(SceneBuilder& draft) const;
    /// `until` is how long whatever else the clips animate must go on.
    void cut(SceneBuilder& draft, double time, double until) const;
    void removeCuts(SceneBuilder& draft) const;

private:
    struct Pair {
        const Node* whole = nullptr;
        const Node* cut = nullptr;
        std::optional<NodeId> parent;
    };

    std::vector<Pair> pairs_;
    std::set<NodeId> nodes_; // The figure's.
};

} // namespace orrery::ragdoll
