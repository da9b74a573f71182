#pragma once

#include "viewer/viewport/layer.h"
#include "viewer/worker.h"

namespace orrery {

/// Where the selected nodes go over the whole timeline, by keys or by physics.
class MotionPaths : public ViewportLayer {
public:
    struct Trail {
        std::vector<Vec3> points; // Evenly spaced in time, as far as physics is recorded.
        std::vector<Vec3> keys;
        bool isSimulated = false;
    };

    bool isShown = true;
    /// With nothing selected, it then shows the first nodes that move.
    bool choosesByItself = false;

    /// For the UI thread: trails through a capture, which must be read from its file, then come when they are ready.
    void neverWait() { worker_.emplace(); }

    void paint(QPainter& painter, const Picture& picture) override;
    void describe(OverlayChoice& choice) const override;

private:
    const std::vector<Trail>& trailsIn(const Picture& picture);

    std::weak_ptr<const Playback> playback_; // These three are what the trails were made from.
    std::vector<std::size_t> selected_;
    double recorded_ = 0;
    std::vector<Path> paths_; // Of the first that are selected. They outlast an edit.
    std::vector<Trail> trails_;
    std::optional<Worker> worker_;
};

} // namespace orrery
