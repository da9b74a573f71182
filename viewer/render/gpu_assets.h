#pragma once

#include "viewer/render/draw_list.h"
#include "viewer/render/gl.h"

#include <map>

namespace orrery {

/// The meshes and textures that the graphics card holds, and the calls that draw batches of them.
class GpuAssets {
public:
    /// Uploads a frame's instances, and frees what has not been drawn for a while.
    void beginFrame(const DrawList& list);
    void drawSolid(const Batch& batch);
    void drawWires(const Batch& batch);
    /// False if the bytes are not an image.
    bool bindTexture(const Bytes& image);
    int drawCalls() const { return drawCalls_; }

private:
    struct GpuMesh {
        gl::VertexArray layout;
        std::array<gl::Buffer, 3> vertexData;
        gl::Buffer triangles;
        gl::Buffer wires;
        std::optional<GLsizei> wireIndices;
        std::uint64_t lastFrame = 0;
    };
    struct GpuTexture {
        gl::Texture texture;
        bool isValid = false;
        std::uint64_t lastFrame = 0;
    };

    GpuMesh& bind(const Batch& batch);

    std::map<Digest, GpuMesh> meshes_;
    std::map<Digest, GpuTexture> textures_;
    gl::Buffer instances_;
    std::uint64_t frame_ = 0;
    int drawCalls_ = 0;
};

} // namespace orrery
