#include "viewer/render/gpu_assets.h"

#include "viewer/render/wires.h"

#include <QImage>

#include <bit>

namespace orrery {
namespace {

constexpr std::uint64_t framesKeptUnused = 120;
constexpr GLuint firstInstanceLocation = 3;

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
    const auto isStale = [this](const auto& entry) { return entry.second.lastFrame + framesKeptUnused < frame_; };
    std::erase_if(meshes_, isStale);
    std::erase_if(textures_, isStale);
    gl::upload(GL_ARRAY_BUFFER, instances_, std::span(list.instances), GL_STREAM_DRAW);
    glVertexAttrib3f(1, 0, 0, 0);
}

void GpuAssets::drawSolid(const Batch& batch) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, bind(batch).triangles.name());
    (batch.closed ? glEnable : glDisable)(GL_CULL_FACE);
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(3 * batch.shape->mesh->triangles.size()),
                            GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(batch.count));
}

void GpuAssets::drawWires(const Batch& batch) {
    GpuMesh& mesh = bind(batch);
    if (!mesh.wireIndices) {
        const auto wires = wiresOf(*batch.shape);
        gl::upload(GL_ELEMENT_ARRAY_BUFFER, mesh.wires, std::span(wires));
        mesh.wireIndices = static_cast<GLsizei>(2 * wires.size());
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.wires.name());
    glDrawElementsInstanced(GL_LINES, *mesh.wireIndices, GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(batch.count));
}

bool GpuAssets::bindTexture(const Bytes& image) {
    const auto [entry, isNew] = textures_.try_emplace(image.digest());
    GpuTexture& held = entry->second;
    held.lastFrame = frame_;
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
    mesh.lastFrame = frame_;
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
