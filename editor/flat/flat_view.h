#pragma once

#include "viewer/viewport/viewport.h"

namespace orrery {

/// Decides when the viewport faces a 2D world, and which.
class FlatView : public QObject {
public:
    explicit FlatView(Viewport& viewport);

    bool isOn() const { return viewport_.navigator().flatWorld().has_value(); }
    void setOn(bool on);

private:
    /// The one that is shown, else that of the selection, else the first that is in use.
    WorldId likeliestWorld() const;
    void followShownWorld();
    void greetScene();

    Viewport& viewport_;
    Workspace& workspace_;
};

} // namespace orrery
