#pragma once

#include <functional>

namespace orrery {

/// How a window lets its renderer draw without the large images that it has yet to decode.
struct TextureLoading {
    /// Does the work on another thread, and then draws again. The work may outlive the renderer.
    std::function<void(std::function<void()>)> start;
    /// Called during a frame that leaves decoded images for the next.
    std::function<void()> drawAgain;
};

} // namespace orrery
