#include "viewer/render/passes/crevices.h"

#include "viewer/render/passes/plain.h"

namespace orrery {
namespace {

/// Depths that differ by more than this share are of different surfaces.
constexpr double surfaceGap = 0.015;

} // namespace

void CrevicePass::draw(const Canvas& canvas) {
    const View& view = canvas.picture.view;
    const glm::ivec2 size = (canvas.size + 1) / 2;
    scale_ = Vec2(size) / Vec2(canvas.size);
    const double gap = surfaceGap * canvas.depthPerMetre();
    depthTolerance_ = view.orthographic ? Vec2(0, gap * view.focus) : Vec2(surfaceGap, std::max(gap, 1e-30));

    const TextureTarget& depths = sized(depths_, size, GL_DEPTH_COMPONENT32F);
    const TextureTarget& grainy = sized(grainy_, size, GL_RG32F);
    const TextureTarget& blurred = sized(blurred_, size, GL_RG32F);
    drawInto(depths);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDepthFunc(GL_GEQUAL);
    drawCasters(canvas.gpu, canvas.list, canvas.clipFromEye);

    const ScreenArea area = ScreenArea::of(Box::of(canvas.list.sceneReach.bounds), canvas.clipFromEye);
    const Scissor scissor(area, size, 3);
    drawInto(grainy);
    gl::bind(0, GL_TEXTURE_2D, depths.texture.name());
    canvas.gpu.programs.use("screen.vert", "crevices.frag").set("eyeFromClip", inverse(canvas.clipFromEye));
    canvas.gpu.meshes.fillScreen();

    drawInto(blurred);
    gl::bind(CrevicesUnit, GL_TEXTURE_2D, grainy.texture.name());
    apply(canvas.gpu.programs.use("screen.vert", "crevices_blur.frag"));
    canvas.gpu.meshes.fillScreen();
    gl::bind(CrevicesUnit, GL_TEXTURE_2D, blurred.texture.name());
}

void CrevicePass::apply(const Program& program) const {
    program.set("crevices", CrevicesUnit);
    program.set("creviceScale", Vec2f(scale_));
    program.set("depthTolerance", Vec2f(depthTolerance_));
}

} // namespace orrery
