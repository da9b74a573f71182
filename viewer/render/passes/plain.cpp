#include "viewer/render/passes/plain.h"

#include "engine/scene/attributes/material.h"
#include "viewer/render/passes/map_binding.h"

#include <utility>

namespace orrery {
namespace {

constexpr double hiddenOpacity = 0.18;
constexpr double whollyOpaque = 0.995;
/// An alpha that equals the cutoff is kept, though filtering may round it down.
constexpr double alphaRounding = 1e-6;

const Program& usePlain(Gpu& gpu, const Mat4& clipFromEye, double opacity, const Macros& macros = {}) {
    const Program& program = gpu.programs.use("plain.vert", "plain.frag", macros);
    program.set("clipFromEye", clipFromEye);
    program.set("opacity", opacity);
    return program;
}

/// With holes where their finish has them.
void drawSilhouettes(Gpu& gpu, const Batches& batches, const Mat4& clipFromEye, double pixelRatio) {
    gpu.meshes.load(batches);
    usePlain(gpu, clipFromEye, 1);
    for (const Batch& batch : batches.calls) {
        const Kind& kind = *batch.kind;
        const auto cutoff = opaqueCutoffOf(kind);
        if (cutoff) {
            Macros macros;
            macros.define("CUTOUT", "");
            macros.defineIf(kind.hasVertexColors(), "VERTEX_COLORS");
            const MapBinding maps(kind, onlyColorMap);
            maps.define(macros);
            const Program& program = usePlain(gpu, clipFromEye, 1, macros);
            // A blended surface counts as there where it is more there than not.
            program.set("cutoff", kind.hasAlpha(AlphaMode::Blend) ? 0.5 : *cutoff);
            maps.apply(program, gpu.textures);
        }
        sizePoints(kind, pixelRatio);
        gpu.meshes.draw(batch, kind.isClosed() && !cutoff ? Faces::Front : Faces::Both);
        if (cutoff)
            usePlain(gpu, clipFromEye, 1);
    }
}

/// Draws twice: faintly where something is in front, and then fully where nothing is.
template <class Draw>
void drawHiddenAndSeen(const Canvas& canvas, const Draw& draw) {
    for (const auto& [test, opacity] : {std::pair<GLenum, double>(GL_LESS, hiddenOpacity), {GL_GEQUAL, 1.0}}) {
        glDepthFunc(test);
        usePlain(canvas.gpu, canvas.liftedClipFromEye(), opacity);
        draw();
    }
}

void drawWires(GpuMeshes& meshes, const Batches& batches) {
    meshes.load(batches);
    for (const Batch& batch : batches.calls)
        meshes.drawWires(batch, batch.kind->shape->type);
}

Batches batched(const Canvas& canvas, std::span<const Item> items) {
    return items.empty() ? Batches() : Batches::byKind(items, canvas.list.kinds, canvas.clipFromEye);
}

} // namespace

std::optional<double> opaqueCutoffOf(const Kind& kind) {
    if (kind.hasAlpha(AlphaMode::Mask))
        return kind.finish->cutoff - alphaRounding;
    return kind.hasAlpha(AlphaMode::Blend) ? std::optional(whollyOpaque) : std::nullopt;
}

bool sizePoints(const Kind& kind, double pixelRatio) {
    const Mesh& mesh = kind.mesh();
    if (!mesh.triangles.empty() || !mesh.lines.empty())
        return false;
    const std::size_t points = mesh.vertices.size();
    glPointSize(static_cast<float>(pixelRatio * (points < 2000 ? 5 : points < 200'000 ? 3 : 2)));
    return true;
}

void drawCasters(Gpu& gpu, const DrawList& list, const Mat4& clipFromEye) {
    drawSilhouettes(gpu, Batches::byKind(list.opaque, list.kinds, clipFromEye), clipFromEye, 1);
}

void drawWireframe(const Canvas& canvas) {
    const Batches batches = batched(canvas, canvas.list.opaque);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_TRUE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, 0);
    drawSilhouettes(canvas.gpu, batches, canvas.clipFromEye, canvas.pixelRatio);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDepthMask(GL_FALSE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

    // A mesh shows its triangles, and a primitive its faces without their diagonals.
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    drawHiddenAndSeen(canvas, [&] {
        for (const Batch& batch : batches.calls)
            if (batch.kind->shape->type == ShapeType::Mesh)
                canvas.gpu.meshes.draw(batch, Faces::Both);
            else
                canvas.gpu.meshes.drawWires(batch, ShapeType::Mesh);
    });
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void drawLines(const Canvas& canvas) {
    const DrawList& list = canvas.list;
    if (list.wires.empty() && list.strokes.empty() && list.surfaceWires.empty())
        return;
    const Batches wires = batched(canvas, list.wires);
    drawHiddenAndSeen(canvas, [&] {
        drawWires(canvas.gpu.meshes, wires);
        canvas.gpu.meshes.drawStrokes(list.strokes);
    });
    drawWires(canvas.gpu.meshes, batched(canvas, list.surfaceWires));
}

void drawOutline(const Canvas& canvas, const TextureTarget& mask, const TextureTarget& image) {
    drawInto(mask);
    glDisable(GL_BLEND);
    glClear(GL_COLOR_BUFFER_BIT);
    drawSilhouettes(canvas.gpu, batched(canvas, canvas.list.outlined), canvas.clipFromEye, canvas.pixelRatio);

    Bounds outlined;
    for (const Item& item : canvas.list.outlined)
        outlined.add(item.box.bounds());
    drawInto(image);
    const Scissor scissor(ScreenArea::of(Box::of(outlined), canvas.clipFromEye), image.size, 8 * canvas.pixelRatio);
    glEnable(GL_BLEND);
    gl::bind(0, GL_TEXTURE_2D, mask.texture.name());
    canvas.gpu.programs.use("screen.vert", "outline.frag").set("width", 1.5 * canvas.pixelRatio);
    canvas.gpu.meshes.fillScreen();
}

Scissor::Scissor(const ScreenArea& area, const glm::ivec2& size, double margin) {
    const glm::ivec2 low(floor(Vec2(area.min) * Vec2(size) - margin));
    const glm::ivec2 high(ceil(Vec2(area.max) * Vec2(size) + margin));
    glScissor(low.x, low.y, high.x - low.x, high.y - low.y);
    glEnable(GL_SCISSOR_TEST);
}

} // namespace orrery
