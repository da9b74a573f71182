#include "viewer/render/passes/shadows.h"

#include "viewer/render/passes/plain.h"

#include <utility>

namespace orrery {
namespace {

void setFilter(const gl::Sampler& sampler, GLint filter) {
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, filter);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER, filter);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void drawMaps(Gpu& gpu, const DrawList& list, ShadowMaps& maps, int side, std::span<const Mat4> clipsFromEye) {
    maps.reserve(side, clipsFromEye.size());
    for (std::size_t layer = 0; layer < clipsFromEye.size(); ++layer) {
        maps.drawInto(layer);
        drawCasters(gpu, list, clipsFromEye[layer]);
    }
}

} // namespace

ShadowPass::ShadowPass() {
    setFilter(reading_, GL_NEAREST);
    setFilter(comparing_, GL_LINEAR);
    glSamplerParameteri(comparing_.name(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

void ShadowPass::draw(Gpu& gpu, const DrawList& list, ShadowPlan plan) {
    plan_ = std::move(plan);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_DEPTH_CLAMP); // What is nearer to the sun than a cascade still casts a shadow into it.
    drawMaps(gpu, list, suns_, plan_.sunMapSize, plan_.sunClipFromEye);
    glDisable(GL_DEPTH_CLAMP);
    drawMaps(gpu, list, lamps_, plan_.lampMapSize, plan_.lampClipFromEye);
    gl::bind(SunShadowsUnit, GL_TEXTURE_2D_ARRAY, suns_.texture(), comparing_.name());
    gl::bind(SunDepthsUnit, GL_TEXTURE_2D_ARRAY, suns_.texture(), reading_.name());
    gl::bind(LampShadowsUnit, GL_TEXTURE_2D_ARRAY, lamps_.texture(), comparing_.name());
}

void ShadowPass::define(Macros& macros) const {
    macros.define("MOST_SHADOWED_SUNS", Lighting::mostShadowedSuns);
    macros.define("MOST_LAMP_MAPS", Lighting::mostLampMaps);
    macros.define("SHADOWED_SUNS", plan_.sunFromEye.size());
    macros.define("MOST_CASCADES", plan_.mostCascades);
    macros.defineIf(shadowedLamps() > 0, "SHADOWED_LAMPS");
}

void ShadowPass::apply(const Program& program) const {
    program.set("sunFromEye", plan_.sunFromEye);
    program.set("cascades", plan_.cascades);
    program.set("cascadeCount", static_cast<int>(plan_.cascadeCount));
    program.set("sunTexel", 1.0 / plan_.sunMapSize);
    program.set("sunShadows", SunShadowsUnit);
    program.set("sunDepths", SunDepthsUnit);
    program.set("lampClipFromEye", plan_.lampClipFromEye);
    program.set("lampMaps", plan_.lampMaps);
    program.set("lampTexel", 1.0 / plan_.lampMapSize);
    program.set("lampShadows", LampShadowsUnit);
}

} // namespace orrery
