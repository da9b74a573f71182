#include "viewer/render/renderer.h"

#include "viewer/render/passes/backdrop.h"
#include "viewer/render/passes/plain.h"
#include "viewer/render/passes/surfaces.h"

#include <algorithm>
#include <new>
#include <utility>

namespace orrery {
namespace {

constexpr int samplesPerPixel = 4;

bool isSoftwareDriver() {
    const std::string_view device = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "Software Rasterizer", "SwiftShader"},
                               [&](const char* name) { return device.find(name) != std::string_view::npos; });
}

/// Depth falls towards zero with distance, where floats are densest. If the driver lets it keep that precision, it is
/// equally fine at every scale, and the near plane can come as close as anything does.
Mat4 fittedClipFromEye(const View& view, const Reach& reach, bool hasPreciseDepth) {
    if (!view.orthographic) {
        const double closest = view.focus * (hasPreciseDepth ? 1e-6 : 1e-3);
        const double fitted = std::max(std::min(reach.nearest / 2, view.focus / 200), closest);
        return view.clipFromEye(std::max(std::min(fitted, view.farLimit / 2), view.nearLimit), view.farLimit);
    }
    const double nearest = view.seesBehind ? std::min(reach.nearest, view.focus) - view.focus : view.nearLimit;
    const double fitted = std::max({reach.farthest, view.focus, 2 * nearest}) + view.focus;
    return view.clipFromEye(nearest, std::min(fitted, view.farLimit));
}

} // namespace

class Renderer::Passes {
public:
    explicit Passes(TextureLoading loading) : gpu{{isSoftware, std::move(loading)}} {}

    void draw(const Picture& picture, double pixelRatio) {
        const glm::ivec2 size = glm::max(glm::ivec2(round(picture.view.size * pixelRatio)), 1);
        const DrawList list = DrawList::of(picture);
        const Lighting lighting = Lighting::of(picture);
        const Canvas canvas{gpu,  picture,   list, fittedClipFromEye(picture.view, list.reach, hasPreciseDepth_),
                            size, pixelRatio};
        const bool quick = !picture.antialiased;
        begin(list, quick);
        shadows_.draw(gpu, list, ShadowPlan::of(lighting, picture.view, list.sceneReach, quick));

        const int samples = std::min(samplesPerPixel, gl::integer(GL_MAX_SAMPLES));
        const SceneTarget& scene = quick ? sized(quick_, size, 0) : sized(smooth_, size, samples);
        sized(result, size);
        isTransparent = picture.transparent;

        setDepthRange(GL_ZERO_TO_ONE);
        drawScene(canvas, lighting, scene);
        if (quick && picture.shading != Shading::Wireframe && !list.reach.bounds.isEmpty())
            smoothEdges(canvas, scene);
        drawLines(canvas);
        copyPixels(scene, result->framebuffer.name());
        glDisable(GL_DEPTH_TEST);
        if (!list.outlined.empty())
            drawOutline(canvas, sized(mask_, size), *result);
        gl::requireMemory();
    }

    /// Puts back what a pass changes, even one that was cut short.
    void end() const {
        setDepthRange(GL_NEGATIVE_ONE_TO_ONE);
        gl::bind(0, GL_TEXTURE_2D, 0);
        glDisable(GL_BLEND);
        glDisable(GL_DEPTH_CLAMP);
        glDisable(GL_POLYGON_OFFSET_FILL);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDepthMask(GL_TRUE);
        glBindVertexArray(0);
    }

    const bool isSoftware = isSoftwareDriver();
    Gpu gpu;
    std::optional<TextureTarget> result; // Its colours are multiplied by its alpha.
    bool isTransparent = false;

private:
    void begin(const DrawList& list, bool quick) {
        gl::takeErrors();
        gpu.meshes.beginFrame(list);
        gpu.textures.beginFrame(list, quick);
        glDisable(GL_SCISSOR_TEST);
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
        glDepthMask(GL_TRUE);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glClearColor(0, 0, 0, 0);
    }

    void drawScene(const Canvas& canvas, const Lighting& lighting, const SceneTarget& scene) {
        const Picture& picture = canvas.picture;
        const bool isWireframe = picture.shading == Shading::Wireframe;
        const bool hasCrevices = hasPreciseDepth_ && picture.antialiased && picture.shadows &&
                                 picture.shading == Shading::Shaded && !canvas.list.sceneReach.bounds.isEmpty();
        // Without precise depth, what is beyond the far limit is not clipped, but has a depth below one half.
        glClearDepth(!hasPreciseDepth_ && picture.view.farLimit < infinity ? 0.5 : 0);
        if (hasCrevices)
            crevices_.draw(canvas);
        SurfacePass surfaces(canvas, lighting, shadows_, hasCrevices ? &crevices_ : nullptr);
        drawInto(scene);
        glClear(picture.transparent ? GL_DEPTH_BUFFER_BIT | GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT);
        glDepthFunc(GL_GEQUAL);
        if (!isWireframe)
            surfaces.drawOpaque();
        glDepthMask(GL_FALSE);
        if (!picture.transparent)
            drawBackdrop(canvas);
        glEnable(GL_BLEND);
        if (picture.grid && !picture.transparent)
            drawGrid(canvas);
        if (isWireframe)
            drawWireframe(canvas);
        glDepthMask(GL_TRUE);
        surfaces.drawSketches();
        glDepthMask(GL_FALSE);
        surfaces.drawTranslucent();
    }

    /// Stands in for multisampling.
    void smoothEdges(const Canvas& canvas, const SceneTarget& scene) {
        copyPixels(scene, result->framebuffer.name());
        drawInto(scene);
        const Scissor scissor(ScreenArea::of(Box::of(canvas.list.reach.bounds), canvas.clipFromEye), scene.size, 2);
        glDisable(GL_BLEND);
        glDisable(GL_DEPTH_TEST);
        gl::bind(0, GL_TEXTURE_2D, result->texture.name());
        gpu.programs.use("screen.vert", "smooth.frag");
        gpu.meshes.fillScreen();
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_BLEND);
    }

    void setDepthRange(GLenum range) const {
        if (hasPreciseDepth_)
            glClipControl(GL_LOWER_LEFT, range);
    }

    const bool hasPreciseDepth_ = gl::hasExtension("GL_ARB_clip_control");
    ShadowPass shadows_;
    CrevicePass crevices_;
    std::optional<SceneTarget> smooth_;
    std::optional<SceneTarget> quick_;
    std::optional<TextureTarget> mask_;
};

Renderer::Renderer(TextureLoading loading)
    : loading_(std::move(loading)), passes_(std::make_unique<Passes>(loading_)) {}

Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create(TextureLoading loading) {
    if (std::pair(gl::integer(GL_MAJOR_VERSION), gl::integer(GL_MINOR_VERSION)) < std::pair(3, 3))
        return fail("Orrery needs OpenGL 3.3, which this graphics driver does not offer");
    std::unique_ptr<Renderer> renderer(new Renderer(std::move(loading)));
    renderer->passes_->gpu.programs.use("plain.vert", "plain.frag");
    ORRERY_TRY(renderer->status());
    return renderer;
}

bool Renderer::isSoftware() const {
    return passes_->isSoftware;
}

int Renderer::largestSize() {
    return std::min(gl::integer(GL_MAX_RENDERBUFFER_SIZE), gl::integer(GL_MAX_TEXTURE_SIZE));
}

void Renderer::draw(const Picture& picture, double pixelRatio) {
    try {
        passes_->draw(picture, pixelRatio);
        memory_ = {};
    } catch (const std::bad_alloc&) {
        passes_.reset();
        passes_ = std::make_unique<Passes>(loading_);
        const Vec2 size = round(picture.view.size * pixelRatio);
        memory_ = fail("there is not enough graphics memory to draw this scene at {}x{} pixels", size.x, size.y);
    }
    passes_->end();
}

Status Renderer::status() const {
    return memory_ ? passes_->gpu.programs.status() : memory_;
}

int Renderer::drawCalls() const {
    return passes_->gpu.meshes.drawCalls();
}

std::size_t Renderer::drawnInstances() const {
    return passes_->gpu.meshes.drawnInstances();
}

std::size_t Renderer::meshesHeld() const {
    return passes_->gpu.meshes.size();
}

void Renderer::copyTo(unsigned framebuffer) const {
    if (passes_->result)
        copyPixels(*passes_->result, framebuffer);
}

QImage Renderer::image() const {
    if (!passes_->result)
        return {};
    const TextureTarget& result = *passes_->result;
    const bool isTransparent = passes_->isTransparent;
    QImage pixels(result.size.x, result.size.y,
                  isTransparent ? QImage::Format_RGBA8888_Premultiplied : QImage::Format_RGBX8888);
    if (pixels.isNull())
        return pixels;
    glBindFramebuffer(GL_FRAMEBUFFER, result.framebuffer.name());
    glReadPixels(0, 0, pixels.width(), pixels.height(), GL_RGBA, GL_UNSIGNED_BYTE, pixels.bits());
    if (gl::takeErrors())
        return {};
    pixels.mirror();
    if (isTransparent)
        pixels.convertTo(QImage::Format_RGBA8888);
    return pixels;
}

} // namespace orrery
