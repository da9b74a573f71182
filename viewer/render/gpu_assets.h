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
    void drawStrokes();
    /// False if the bytes are not an image.
    bool bindTexture(const Bytes& image);
    int drawCalls() const { return drawCalls_; }
    std::size_t meshesHeld() const { return meshes_.size(); }

private:
    struct Use {
        std::uint64_t firstFrame = 0;
        std::uint64_t lastFrame = 0;
    };
    struct GpuWires {
        gl::Buffer buffer;
        GLsizei indices = 0;
    };
    struct GpuMesh {
        gl::VertexArray layout;
        std::array<gl::Buffer, 3> vertexData;
        gl::Buffer triangles;
        std::map<bool, GpuWires> wires; // By whether the mesh stands for a round primitive.
        Use use;
    };
    struct GpuTexture {
        gl::Texture texture;
        bool isValid = false;
        Use use;
    };

    GpuMesh& bind(const Batch& batch);

    std::map<Digest, GpuMesh> meshes_;
    std::map<Digest, GpuTexture> textures_;
    gl::Buffer instances_;
    gl::VertexArray strokeLayout_;
    gl::Buffer strokes_;
    GLsizei strokeEnds_ = 0;
    std::uint64_t frame_ = 0;
    int drawCalls_ = 0;
};

} // namespace orrery
