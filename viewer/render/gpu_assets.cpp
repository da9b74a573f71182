#include "viewer/render/gpu_assets.h"

#include "viewer/render/wires.h"

#include <QImage>

#include <bit>

namespace orrery {
namespace {

constexpr std::uint64_t mostFramesKeptUnused = 120;
constexpr GLuint firstInstanceLocation = 3;
constexpr GLuint colorLocation = 6;

/// A missing array reads as zeros.
template <class Item>
void setVertexData(GLuint location, const gl::Buffer& buffer, const SharedArray<Item>& items) {
    if (items.empty())
        return;
    gl::upload(GL_ARRAY_BUFFER, buffer, items.items());
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, Item::length(), GL_FLOAT, GL_FALSE, 0, nullptr);
}

} // namespace

void GpuAssets::beginFrame(const DrawList& list) {
    ++frame_;
    drawCalls_ = 0;
    // What was drawn only briefly goes as soon: a deforming mesh is a new one at every frame.
    const auto isStale = [this](const auto& entry) {
        const auto [first, last] = entry.second.use;
        return last + std::min(last - first + 1, mostFramesKeptUnused) < frame_;
    };
    std::erase_if(meshes_, isStale);
    std::erase_if(textures_, isStale);
    gl::upload(GL_ARRAY_BUFFER, instances_, std::span(list.instances), GL_STREAM_DRAW);
    gl::upload(GL_ARRAY_BUFFER, strokes_, std::span(list.strokes), GL_STREAM_DRAW);
    strokeEnds_ = static_cast<GLsizei>(list.strokes.size());
    glVertexAttrib3f(1, 0, 0, 0);
}

void GpuAssets::drawSolid(const Batch& batch) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, bind(batch).triangles.name());
    (batch.closed ? glEnable : glDisable)(GL_CULL_FACE);
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(3 * batch.shape->mesh->triangles.size()),
                            GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(batch.count));
}

void GpuAssets::drawWires(const Batch& batch) {
    const auto [entry, isNew] = bind(batch).wires.try_emplace(isRound(*batch.shape));
    GpuWires& held = entry->second;
    if (isNew) {
        const auto wires = wiresOf(*batch.shape);
        gl::upload(GL_ELEMENT_ARRAY_BUFFER, held.buffer, std::span(wires));
        held.indices = static_cast<GLsizei>(2 * wires.size());
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, held.buffer.name());
    glDrawElementsInstanced(GL_LINES, held.indices, GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(batch.count));
}

void GpuAssets::drawStrokes() {
    if (strokeEnds_ == 0)
        return;
    ++drawCalls_;
    glBindVertexArray(strokeLayout_.name());
    glBindBuffer(GL_ARRAY_BUFFER, strokes_.name());
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(StrokeEnd), nullptr);
    glEnableVertexAttribArray(colorLocation);
    glVertexAttribPointer(colorLocation, 4, GL_FLOAT, GL_FALSE, sizeof(StrokeEnd),
                          std::bit_cast<const void*>(offsetof(StrokeEnd, color)));
    glVertexAttrib4f(firstInstanceLocation, 1, 0, 0, 0);
    glVertexAttrib4f(firstInstanceLocation + 1, 0, 1, 0, 0);
    glVertexAttrib4f(firstInstanceLocation + 2, 0, 0, 1, 0);
    glDrawArrays(GL_LINES, 0, strokeEnds_);
}

bool GpuAssets::bindTexture(const Bytes& image) {
    const auto [entry, isNew] = textures_.try_emplace(image.digest());
    GpuTexture& held = entry->second;
    held.use = {isNew ? frame_ : held.use.firstFrame, frame_};
    glBindTexture(GL_TEXTURE_2D, held.texture.name());
    if (!isNew)
        return held.isValid;

    QImage pixels = QImage::fromData(image.items().data(), static_cast<int>(image.size()));
    if (pixels.isNull())
        return false;
    if (const int most = gl::integer(GL_MAX_TEXTURE_SIZE); std::max(pixels.width(), pixels.height()) > most)
        pixels = pixels.scaled(most, most, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    pixels.convertTo(QImage::Format_RGBA8888);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, pixels.width(), pixels.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels.constBits());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    held.isValid = true;
    return true;
}

GpuAssets::GpuMesh& GpuAssets::bind(const Batch& batch) {
    const Mesh& source = *batch.shape->mesh;
    const auto [entry, isNew] = meshes_.try_emplace(source.key());
    GpuMesh& mesh = entry->second;
    mesh.use = {isNew ? frame_ : mesh.use.firstFrame, frame_};
    ++drawCalls_;
    glBindVertexArray(mesh.layout.name());
    if (isNew) {
        setVertexData(0, mesh.vertexData[0], source.vertices);
        setVertexData(1, mesh.vertexData[1], source.normals);
        setVertexData(2, mesh.vertexData[2], source.uvs);
        gl::upload(GL_ELEMENT_ARRAY_BUFFER, mesh.triangles, source.triangles.items());
    }
    glBindBuffer(GL_ARRAY_BUFFER, instances_.name());
    for (GLuint column = 0; column < sizeof(Instance) / sizeof(Vec4f); ++column) {
        const std::size_t offset = batch.first * sizeof(Instance) + column * sizeof(Vec4f);
        glEnableVertexAttribArray(firstInstanceLocation + column);
        glVertexAttribDivisor(firstInstanceLocation + column, 1);
        glVertexAttribPointer(firstInstanceLocation + column, 4, GL_FLOAT, GL_FALSE, sizeof(Instance),
                              std::bit_cast<const void*>(offset));
    }
    return mesh;
}

} // namespace orrery
