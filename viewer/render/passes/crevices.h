#pragma once

#include "viewer/render/gpu.h"
#include "viewer/render/render_targets.h"

namespace orrery {

/// Screen-space ambient occlusion: estimates from the depth of what is on screen how much ambient light its
/// surroundings keep from each point. It needs a depth range from zero to one.
class CrevicePass {
public:
    void draw(const Canvas& canvas);
    /// Hands what was last drawn to a shader that includes crevices.glsl.
    void apply(const Program& program) const;

private:
    std::optional<TextureTarget> depths_;
    std::optional<TextureTarget> grainy_;
    std::optional<TextureTarget> blurred_;
    Vec2 scale_{1};
    Vec2 depthTolerance_{0};
};

} // namespace orrery
