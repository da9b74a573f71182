#include "viewer/render/passes/backdrop.h"

#include <algorithm>

namespace orrery {

void drawBackdrop(const Canvas& canvas) {
    const Program& program = canvas.gpu.programs.use("screen.vert", "backdrop.frag");
    program.set("top", canvas.picture.backdrop.top);
    program.set("bottom", canvas.picture.backdrop.bottom);
    canvas.gpu.meshes.fillScreen();
}

void drawGrid(const Canvas& canvas) {
    View view = canvas.picture.view;
    view.pose = canvas.picture.gridFrame.inverse() * view.pose;
    const Vec3 eye = view.pose.position;
    const Vec3 forward = view.forward();
    int axis = 1;
    if (view.orthographic && std::max(std::abs(forward.x), std::abs(forward.z)) > 0.9999)
        axis = std::abs(forward.x) > std::abs(forward.z) ? 0 : 2;
    if (std::abs(view.orthographic ? forward[axis] : eye[axis] / view.focus) < 1e-6)
        return; // It is seen edge on.

    const double span = std::max(view.focus, view.orthographic ? 0 : std::abs(eye[axis]));
    const double reach = 4 * span;
    const double level = std::log10(span / 3);
    const double cell = std::pow(10, std::floor(level));
    const Vec2 half = view.size / 2.0 * view.metresPerPixel(1);
    const Vec3 right = view.pose.rotation * Vec3(half.x, 0, 0);
    const Vec3 up = view.pose.rotation * Vec3(0, half.y, 0);

    Macros macros;
    macros.define("AXIS", axis);
    macros.define("ORTHOGRAPHIC", int{view.orthographic});
    const Program& program = canvas.gpu.programs.use("grid.vert", "grid.frag", macros);

    // It is drawn a little behind its plane, so that a floor in the same plane hides it.
    constexpr Vec3 one(0, 0, 1);
    const double clipAtEye = canvas.clipFromEye[3].z;
    if (view.orthographic) {
        const Vec3 depth = -Vec3(right[axis], up[axis], eye[axis]) / forward[axis];
        program.set("depth", Vec3f(clipAtEye * one - canvas.depthPerMetre() * (depth + 0.002 * reach * one)));
        program.set("withinReach", Vec3f(view.seesBehind ? one : depth));
    } else {
        const Vec3 overDepth = -Vec3(right[axis], up[axis], forward[axis]) / eye[axis];
        program.set("depth", Vec3f(clipAtEye * overDepth / 1.01 - canvas.depthPerMetre() * one));
        program.set("withinReach", Vec3f(reach * overDepth - one));
    }
    program.set("eye", Vec3f(eye));
    program.set("eyeInTile", Vec3f(mod(eye, 100 * cell)));
    program.set("right", Vec3f(right));
    program.set("up", Vec3f(up));
    program.set("forward", Vec3f(forward));
    program.set("cell", cell);
    program.set("coarseness", level - std::floor(level));
    program.set("reach", reach);
    program.set("lineColor", canvas.picture.backdrop.grid);

    glEnable(GL_CLIP_DISTANCE0);
    glEnable(GL_DEPTH_CLAMP);
    canvas.gpu.meshes.fillScreen();
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_CLIP_DISTANCE0);
}

} // namespace orrery
