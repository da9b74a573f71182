#pragma once

#include "viewer/render/gpu.h"
#include "viewer/render/passes/shadow_plan.h"
#include "viewer/render/render_targets.h"

namespace orrery {

/// Keeps the shadow maps, draws them, and hands them to the surface shader.
class ShadowPass {
public:
    ShadowPass();

    void draw(Gpu& gpu, const DrawList& list, ShadowPlan plan);
    /// These describe what was last drawn.
    std::size_t shadowedLamps() const { return plan_.lampMaps.size(); }
    void define(Macros& macros) const;
    void apply(const Program& program) const;

private:
    ShadowPlan plan_;
    ShadowMaps suns_;
    ShadowMaps lamps_;
    gl::Sampler comparing_;
    gl::Sampler reading_;
};

} // namespace orrery
