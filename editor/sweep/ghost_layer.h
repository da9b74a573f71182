#pragma once

#include "editor/sweep/sweep_session.h"
#include "viewer/viewport/layer.h"

namespace orrery {

/// The bodies of every trial at the playhead, and the ways that they take, in the colours of their results.
class TrialGhostLayer : public ViewportLayer {
    Q_OBJECT
public:
    explicit TrialGhostLayer(const SweepSession& session) : session_(session) {}

    /// Call it too when the trials change.
    void setShown(bool isShown);
    void decorate(Picture& picture) override;

signals:
    void redrawNeeded();

private:
    const SweepSession& session_;
    bool isShown_ = false;
};

} // namespace orrery
