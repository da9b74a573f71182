#include "viewer/render/renderer.h"

#include "viewer/render/gpu_assets.h"
#include "viewer/render/lighting.h"
#include "viewer/render/render_targets.h"

namespace orrery {
namespace {

constexpr int samplesPerPixel = 4;

struct Programs {
    gl::Program surface;
    gl::Program plain;
    gl::Program backdrop;
    gl::Program grid;
    gl::Program outline;
};

/// Fits the depth range to what is drawn, so that small parts and large levels both keep their precision.
Mat4 fittedClipFromEye(const View& view, const Bounds& bounds) {
    double nearest = view.focus;
    double farthest = view.focus;
    for (int corner = 0; corner < 8 && !bounds.isEmpty(); ++corner) {
        const double depth = dot(bounds.corner(corner), view.forward());
        nearest = std::min(nearest, depth);
        farthest = std::max(farthest, depth);
    }
    if (view.orthographic)
        return view.clipFromEye(nearest - view.focus, farthest + view.focus);
    return view.clipFromEye(std::max(nearest / 2, view.focus / 200), 2 * farthest);
}

template <class Target, class Argument>
Target& sized(std::optional<Target>& target, const glm::ivec2& size, Argument argument) {
    return target && target->size == size ? *target : target.emplace(size, argument);
}

} // namespace

class Renderer::Passes {
public:
    explicit Passes(Programs programs) : programs_(std::move(programs)) {}

    void draw(const Picture& picture, double pixelRatio) {
        const glm::ivec2 size = glm::max(glm::ivec2(round(picture.view.size * pixelRatio)), 1);
        const DrawList list = DrawList::of(picture);
        const Lighting lighting = Lighting::of(picture, list.sceneBounds);
        const Mat4 clip = fittedClipFromEye(picture.view, list.bounds);
        assets.beginFrame(list);
        glDisable(GL_SCISSOR_TEST);
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDepthMask(GL_TRUE);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        drawShadows(list, lighting, isSoftware && !picture.antialiased ? 1024 : 2048);

        const int samples = std::min(samplesPerPixel, gl::integer(GL_MAX_SAMPLES));
        const SceneTarget& scene = picture.antialiased ? sized(smooth_, size, samples) : sized(quick_, size, 0);
        drawInto(scene);
        glClear(GL_DEPTH_BUFFER_BIT);
        drawSurfaces(list.opaque, picture.view, lighting, clip);
        glDepthMask(GL_FALSE);
        drawBackdrop(picture.backdrop);
        glEnable(GL_BLEND);
        if (picture.grid)
            drawGrid(picture, clip);
        drawSurfaces(list.translucent, picture.view, lighting, clip);
        drawLines(list, clip);

        if (result.size != size)
            result = TextureTarget(size, GL_RGBA8);
        copyPixels(scene, result.framebuffer.name());
        glDisable(GL_DEPTH_TEST);
        drawOutline(list.outlined, clip, pixelRatio);
        glDisable(GL_BLEND);
        glDepthMask(GL_TRUE);
        glBindVertexArray(0);
    }

    GpuAssets assets;
    TextureTarget result{{1, 1}, GL_RGBA8};
    bool isSoftware = false;

private:
    void drawShadows(const DrawList& list, const Lighting& lighting, int size) {
        if (!lighting.shadowClipFromEye)
            return;
        if (shadows_.size.x != size)
            shadows_ = TextureTarget({size, size}, GL_DEPTH_COMPONENT24);
        drawInto(shadows_);
        glClear(GL_DEPTH_BUFFER_BIT);
        usePlain(*lighting.shadowClipFromEye, 1);
        for (const Batch& batch : list.opaque)
            assets.drawSolid(batch);
    }

    void drawSurfaces(std::span<const Batch> batches, const View& view, const Lighting& lighting, const Mat4& clip) {
        const gl::Program& program = programs_.surface;
        program.use();
        program.set("clipFromEye", clip);
        program.set("parallelView", Vec3f(view.orthographic ? view.forward() : Vec3(0)));
        program.set("ambient", lighting.ambient);
        program.set("lightCount", static_cast<int>(lighting.colors.size()));
        program.set("lightPositions", lighting.positions);
        program.set("lightDirections", lighting.directions);
        program.set("lightColors", lighting.colors);
        program.set("shadowClipFromEye", lighting.shadowClipFromEye.value_or(Mat4(1)));
        program.set("shadowTexel", lighting.shadowWidth / shadows_.size.x);
        program.set("shadowMap", 1);
        glActiveTexture(GL_TEXTURE1);
        glBindTexture(GL_TEXTURE_2D, shadows_.texture.name());
        glActiveTexture(GL_TEXTURE0);
        for (const Batch& batch : batches) {
            program.set("edged", int{batch.shape->type == ShapeType::Box && !batch.texture});
            program.set("textured", int{batch.texture && assets.bindTexture(*batch.texture)});
            assets.drawSolid(batch);
        }
    }

    void drawBackdrop(const Backdrop& backdrop) const {
        programs_.backdrop.use();
        programs_.backdrop.set("top", backdrop.top);
        programs_.backdrop.set("bottom", backdrop.bottom);
        fillScreen();
    }

    /// On the ground, or upright when an orthographic view looks along the ground.
    void drawGrid(const Picture& picture, const Mat4& clip) const {
        View view = picture.view;
        view.pose = picture.gridFrame.inverse() * view.pose;
        const Vec3 facing = abs(view.forward());
        int axis = 1;
        if (view.orthographic && std::max(facing.x, facing.z) > 0.9999)
            axis = facing.x > facing.z ? 0 : 2;
        const double reach = std::max(view.focus, view.orthographic ? 0 : std::abs(view.pose.position[axis]));
        const double level = std::log10(reach / 3);
        const double cell = std::pow(10, std::floor(level));
        const Vec2 half = view.size / 2.0 * view.metresPerPixel(1);

        const gl::Program& program = programs_.grid;
        program.use();
        program.set("clipFromEye", clip * mat4_cast(picture.gridFrame.rotation));
        program.set("eye", Vec3f(view.pose.position));
        program.set("eyeInTile", Vec3f(mod(view.pose.position, 100 * cell)));
        program.set("right", Vec3f(view.pose.rotation * Vec3(half.x, 0, 0)));
        program.set("up", Vec3f(view.pose.rotation * Vec3(0, half.y, 0)));
        program.set("forward", Vec3f(view.forward()));
        program.set("orthographic", int{view.orthographic});
        program.set("axis", axis);
        program.set("cell", cell);
        program.set("coarseness", level - std::floor(level));
        program.set("reach", 4 * reach);
        program.set("lineColor", picture.backdrop.grid);
        fillScreen();
    }

    void drawLines(const DrawList& list, Mat4 clip) {
        constexpr double towardsEye = 0.002;
        if (clip[3].w == 0)
            clip[3].z *= 1 + towardsEye;
        else
            clip[3].z -= towardsEye;
        for (const auto& [test, opacity] : {std::pair<GLenum, double>(GL_GREATER, 0.18), {GL_LEQUAL, 1.0}}) {
            glDepthFunc(test);
            usePlain(clip, opacity);
            for (const Batch& batch : list.wires)
                assets.drawWires(batch);
            assets.drawStrokes();
        }
        for (const Batch& batch : list.surfaceWires)
            assets.drawWires(batch);
    }

    void drawOutline(std::span<const Batch> batches, const Mat4& clip, double pixelRatio) {
        if (batches.empty())
            return;
        const TextureTarget& mask = sized(mask_, result.size, GL_RGBA8);
        drawInto(mask);
        glDisable(GL_BLEND);
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        usePlain(clip, 1e6); // Any opacity fills the mask.
        for (const Batch& batch : batches)
            assets.drawSolid(batch);

        drawInto(result);
        glEnable(GL_BLEND);
        glBindTexture(GL_TEXTURE_2D, mask.texture.name());
        programs_.outline.use();
        programs_.outline.set("width", 1.5 * pixelRatio);
        fillScreen();
    }

    void usePlain(const Mat4& clip, double opacity) const {
        programs_.plain.use();
        programs_.plain.set("clipFromEye", clip);
        programs_.plain.set("opacity", opacity);
    }

    void fillScreen() const {
        glDisable(GL_CULL_FACE);
        glBindVertexArray(noVertices_.name());
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    Programs programs_;
    gl::VertexArray noVertices_;
    TextureTarget shadows_{{1, 1}, GL_DEPTH_COMPONENT24};
    std::optional<SceneTarget> smooth_;
    std::optional<SceneTarget> quick_;
    std::optional<TextureTarget> mask_;
};

Renderer::Renderer(std::unique_ptr<Passes> passes) : passes_(std::move(passes)) {}

Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create() {
    if (std::pair(gl::integer(GL_MAJOR_VERSION), gl::integer(GL_MINOR_VERSION)) < std::pair(3, 3))
        return fail("Orrery needs OpenGL 3.3, which this graphics driver does not offer");
    Programs programs;
    for (const auto& [program, vertex, fragment] : {std::tuple(&programs.surface, "mesh.vert", "surface.frag"),
                                                    std::tuple(&programs.plain, "mesh.vert", "plain.frag"),
                                                    std::tuple(&programs.backdrop, "screen.vert", "backdrop.frag"),
                                                    std::tuple(&programs.grid, "screen.vert", "grid.frag"),
                                                    std::tuple(&programs.outline, "screen.vert", "outline.frag")}) {
        auto linked = gl::Program::link(vertex, fragment);
        ORRERY_TRY(linked);
        *program = *std::move(linked);
    }
    auto passes = std::make_unique<Passes>(std::move(programs));
    const std::string_view device = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    passes->isSoftware = device.starts_with("llvmpipe") || device.starts_with("softpipe");
    return std::unique_ptr<Renderer>(new Renderer(std::move(passes)));
}

bool Renderer::isSoftware() const {
    return passes_->isSoftware;
}

int Renderer::largestSize() {
    return std::min(gl::integer(GL_MAX_RENDERBUFFER_SIZE), gl::integer(GL_MAX_TEXTURE_SIZE));
}

void Renderer::draw(const Picture& picture, double pixelRatio) {
    passes_->draw(picture, pixelRatio);
}

int Renderer::drawCalls() const {
    return passes_->assets.drawCalls();
}

std::size_t Renderer::meshesHeld() const {
    return passes_->assets.meshesHeld();
}

void Renderer::copyTo(unsigned framebuffer) const {
    copyPixels(passes_->result, framebuffer);
}

QImage Renderer::image() const {
    const TextureTarget& result = passes_->result;
    QImage pixels(result.size.x, result.size.y, QImage::Format_RGBX8888);
    glBindFramebuffer(GL_FRAMEBUFFER, result.framebuffer.name());
    glReadPixels(0, 0, pixels.width(), pixels.height(), GL_RGBA, GL_UNSIGNED_BYTE, pixels.bits());
    return pixels.mirrored();
}

} // namespace orrery
