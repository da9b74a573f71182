#include "viewer/render/gpu_meshes.h"

#include "viewer/render/wires.h"

#include <bit>
#include <type_traits>

namespace orrery {
namespace {

// As in vertex.glsl.
constexpr GLuint vertexColorLocation = 4;
constexpr GLuint firstInstanceLocation = 5;
constexpr GLuint instanceColorLocation = 8;

void pointAt(GLuint location, GLint floats, std::size_t stride, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride),
                          std::bit_cast<const void*>(offset));
}

void drawElements(GLenum mode, const gl::Buffer& buffer, std::size_t indices, const Batch& batch) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer.name());
    glDrawElementsInstanced(mode, static_cast<GLsizei>(indices), GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(batch.count));
}

} // namespace

void GpuMeshes::beginFrame(const DrawList& list) {
    drawCalls_ = 0;
    drawnInstances_ = 0;
    meshes_.nextFrame();
    for (const Kind& kind : list.kinds)
        meshes_.keep(kind.mesh().key());
}

void GpuMeshes::load(const Batches& batches) {
    if (!batches.instances.empty())
        gl::upload(GL_ARRAY_BUFFER, instances_, std::span(batches.instances), GL_STREAM_DRAW);
}

void GpuMeshes::draw(const Batch& batch, Faces faces) {
    const Mesh& mesh = batch.kind->mesh();
    const GpuMesh& held = bind(batch);
    gl::enable(GL_CULL_FACE, faces != Faces::Both);
    glCullFace(faces == Faces::Back ? GL_FRONT : GL_BACK);
    glFrontFace(batch.kind->mirrored ? GL_CW : GL_CCW);
    if (!mesh.triangles.empty())
        drawElements(GL_TRIANGLES, *held.elements, 3 * mesh.triangles.size(), batch);
    else if (!mesh.lines.empty())
        drawElements(GL_LINES, *held.elements, mesh.lines.size(), batch);
    else
        glDrawArraysInstanced(GL_POINTS, 0, static_cast<GLsizei>(mesh.vertices.size()),
                              static_cast<GLsizei>(batch.count));
}

void GpuMeshes::drawWires(const Batch& batch, ShapeType type) {
    const Shape shape{type, batch.kind->shape->mesh};
    const auto [entry, isNew] = bind(batch).wires.try_emplace(isRound(shape));
    GpuWires& held = entry->second;
    if (isNew) {
        const auto wires = wiresOf(shape);
        gl::upload(GL_ELEMENT_ARRAY_BUFFER, held.buffer, std::span(wires));
        held.indices = 2 * wires.size();
    }
    drawElements(GL_LINES, held.buffer, held.indices, batch);
}

void GpuMeshes::drawStrokes(std::span<const StrokeEnd> ends) {
    if (ends.empty())
        return;
    ++drawCalls_;
    glBindVertexArray(strokeLayout_.name());
    gl::upload(GL_ARRAY_BUFFER, strokes_, ends, GL_STREAM_DRAW);
    pointAt(0, 3, sizeof(StrokeEnd), 0);
    pointAt(instanceColorLocation, 4, sizeof(StrokeEnd), offsetof(StrokeEnd, color));
    glVertexAttrib4f(firstInstanceLocation, 1, 0, 0, 0);
    glVertexAttrib4f(firstInstanceLocation + 1, 0, 1, 0, 0);
    glVertexAttrib4f(firstInstanceLocation + 2, 0, 0, 1, 0);
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(ends.size()));
}

void GpuMeshes::fillScreen() const {
    glDisable(GL_CULL_FACE);
    glBindVertexArray(noVertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

template <class Stored, class Given>
GpuMeshes::SharedBuffer GpuMeshes::bufferOf(const SharedArray<Given>& items) {
    Hasher key;
    key.add(items.digest(), std::is_same_v<Stored, Given>);
    return buffers_.get(key.digest(), [&] {
        auto buffer = std::make_shared<const gl::Buffer>();
        if constexpr (std::is_same_v<Stored, Given>)
            gl::upload(GL_ARRAY_BUFFER, *buffer, items.items());
        else
            gl::upload<Stored>(GL_ARRAY_BUFFER, *buffer, std::vector<Stored>(items.begin(), items.end()));
        return buffer;
    });
}

GpuMeshes::GpuMesh& GpuMeshes::bind(const Batch& batch) {
    const Mesh& mesh = batch.kind->mesh();
    const auto obtained = meshes_.obtain(mesh.key());
    GpuMesh& held = obtained.first;
    glBindVertexArray(held.layout.name());
    const auto attach = [&]<class Vector>(GLuint location, const SharedArray<Vector>& items) {
        if (items.empty())
            return;
        glBindBuffer(GL_ARRAY_BUFFER, held.vertexData.emplace_back(bufferOf<Vector>(items))->name());
        pointAt(location, Vector::length(), 0, 0);
    };
    if (obtained.second) {
        attach(0, mesh.vertices);
        attach(1, mesh.normals);
        attach(2, mesh.uvs);
        attach(3, mesh.secondUvs);
        attach(vertexColorLocation, mesh.colors);
        held.elements = mesh.triangles.empty() ? bufferOf<GLuint>(mesh.lines) : bufferOf<Triangle>(mesh.triangles);
    }
    glBindBuffer(GL_ARRAY_BUFFER, instances_.name());
    for (GLuint column = 0; column < sizeof(Instance) / sizeof(Vec4f); ++column) {
        pointAt(firstInstanceLocation + column, 4, sizeof(Instance),
                batch.first * sizeof(Instance) + column * sizeof(Vec4f));
        glVertexAttribDivisor(firstInstanceLocation + column, 1);
    }
    ++drawCalls_;
    drawnInstances_ += batch.count;
    return held;
}

} // namespace orrery
