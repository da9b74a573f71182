#pragma once

#include "viewer/render/picture.h"
#include "viewer/render/texture_loading.h"

#include <QImage>

namespace orrery {

/// Draws with OpenGL 3.3 core into an image of its own. The same context must be current for every call.
class Renderer {
public:
    /// Without `loading`, `draw` waits for every image to be decoded.
    static Result<std::unique_ptr<Renderer>> create(TextureLoading loading = {});
    ~Renderer();

    bool isSoftware() const;
    /// The longest side of an image, in pixels.
    static int largestSize();

    /// `pixelRatio` is the number of device pixels to one of the view's.
    void draw(const Picture& picture, double pixelRatio = 1);
    /// Whether the driver did all that the last `draw` asked of it. If memory ran out, there is no image, and the next
    /// `draw` starts afresh.
    Status status() const;
    /// These two count the meshes of the last `draw`, in all of its passes.
    int drawCalls() const;
    std::size_t drawnInstances() const;
    std::size_t meshesHeld() const;

    /// These two deliver what was last drawn. The image is null if there is no memory for it.
    void copyTo(unsigned framebuffer) const;
    QImage image() const;

private:
    class Passes;
    explicit Renderer(TextureLoading loading);

    TextureLoading loading_;
    std::unique_ptr<Passes> passes_;
    Status memory_;
};

} // namespace orrery
