#pragma once

#include "viewer/render/gpu.h"
#include "viewer/render/render_targets.h"

/// The passes that draw meshes without light.
namespace orrery {

/// The alpha below which a kind has holes in an opaque pass. Nothing if it has none.
std::optional<double> opaqueCutoffOf(const Kind& kind);
/// Sets the size of the points if the kind has any, and says whether it has.
bool sizePoints(const Kind& kind, double pixelRatio);

/// Into the depth buffer that is bound.
void drawCasters(Gpu& gpu, const DrawList& list, const Mat4& clipFromEye);
/// The edges of every surface, faint where another hides them.
void drawWireframe(const Canvas& canvas);
/// The wires and strokes that overlays add.
void drawLines(const Canvas& canvas);
/// Around the outlined items. `mask` is scratch space of the same size as the image.
void drawOutline(const Canvas& canvas, const TextureTarget& mask, const TextureTarget& image);

/// While it lasts, drawing is kept to an area and a margin of pixels around it.
class Scissor {
public:
    Scissor(const ScreenArea& area, const glm::ivec2& size, double margin);
    Scissor(const Scissor&) = delete;
    Scissor& operator=(const Scissor&) = delete;
    ~Scissor() { glDisable(GL_SCISSOR_TEST); }
};

} // namespace orrery
