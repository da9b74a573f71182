#pragma once

#include "engine/core/weak_cache.h"
#include "viewer/render/batches.h"
#include "viewer/render/gl.h"
#include "viewer/render/picture_cache.h"

#include <map>

namespace orrery {

enum class Faces : std::uint8_t { Both, Front, Back };

/// The meshes that the graphics card holds, and the calls that draw batches of them.
class GpuMeshes {
public:
    /// Frees the meshes that have not been in a list for a while.
    void beginFrame(const DrawList& list);
    /// The batches that are drawn next must be among these.
    void load(const Batches& batches);

    /// Its triangles, or a sketch's lines or points.
    void draw(const Batch& batch, Faces faces);
    /// Those of `wiresOf`, as if the shape were of that type.
    void drawWires(const Batch& batch, ShapeType type);
    void drawStrokes(std::span<const StrokeEnd> ends);
    /// One triangle without attributes, for the shaders that cover the screen.
    void fillScreen() const;

    int drawCalls() const { return drawCalls_; }
    std::size_t drawnInstances() const { return drawnInstances_; }
    std::size_t size() const { return meshes_.size(); }

private:
    using SharedBuffer = std::shared_ptr<const gl::Buffer>;

    struct GpuWires {
        gl::Buffer buffer;
        std::size_t indices = 0;
    };
    struct GpuMesh {
        gl::VertexArray layout;
        std::vector<SharedBuffer> vertexData;
        SharedBuffer elements;
        std::map<bool, GpuWires> wires; // By whether the mesh stands for a round primitive.
    };

    template <class Stored, class Given>
    SharedBuffer bufferOf(const SharedArray<Given>& items);
    GpuMesh& bind(const Batch& batch);

    PictureCache<GpuMesh> meshes_;
    /// By content, so that a mesh which deforms uploads only the arrays that change.
    WeakCache<gl::Buffer> buffers_;
    gl::Buffer instances_;
    gl::VertexArray strokeLayout_;
    gl::Buffer strokes_;
    gl::VertexArray noVertices_;
    int drawCalls_ = 0;
    std::size_t drawnInstances_ = 0;
};

} // namespace orrery
