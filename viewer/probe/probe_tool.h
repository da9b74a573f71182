#pragma once

#include "viewer/probe/probe.h"
#include "viewer/viewport/viewport.h"

namespace orrery {

/// Casts the probe from the eye through the pointer.
class ProbeTool : public ViewportTool {
public:
    ProbeTool(const Viewport& viewport, Probe& probe) : viewport_(viewport), probe_(probe) {}

    QString hint() const override {
        return "Click to cast a physics ray at the playhead. It stays while you scrub or orbit; Esc clears it.";
    }
    void press(const Pointer& pointer) override {
        const View view = viewport_.view();
        const Line line = view.lineThrough(pointer.at);
        probe_.setRay(Ray{line.origin, line.direction, std::max(Ray{}.maxDistance, 100 * view.focus)});
    }
    void drag(const Pointer& pointer) override { press(pointer); }
    void cancel() override { probe_.setRay(std::nullopt); }

private:
    const Viewport& viewport_;
    Probe& probe_;
};

} // namespace orrery
