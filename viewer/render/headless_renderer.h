#pragma once

#include "viewer/render/renderer.h"

namespace orrery {

/// A renderer in an EGL context of its own, which needs no display. Use it on the thread that made it, which
/// must not be the one that draws a window.
class HeadlessRenderer {
public:
    static Result<std::unique_ptr<HeadlessRenderer>> create();
    HeadlessRenderer(const HeadlessRenderer&) = delete;
    HeadlessRenderer& operator=(const HeadlessRenderer&) = delete;
    ~HeadlessRenderer();

    /// The image has `pixelRatio` pixels to one of the view's.
    Result<QImage> render(const Picture& picture, double pixelRatio = 1);
    const Renderer& renderer() const { return *renderer_; }

private:
    HeadlessRenderer() = default;
    bool open(void* display);
    bool makeCurrent() const;

    void* display_ = nullptr;
    void* context_ = nullptr;
    std::unique_ptr<Renderer> renderer_;
};

} // namespace orrery
