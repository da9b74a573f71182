#include "viewer/render/headless_renderer.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <utility>

namespace orrery {
namespace {

/// Each graphics device, and then Mesa's platform that needs none.
std::vector<EGLDisplay> candidateDisplays() {
    std::vector<EGLDisplay> displays;
    const auto queryDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    if (EGLint count = 0; queryDevices && queryDevices(devices.size(), devices.data(), &count) == EGL_TRUE)
        for (void* device : std::span(devices).first(static_cast<std::size_t>(count)))
            displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

} // namespace

Result<std::unique_ptr<HeadlessRenderer>> HeadlessRenderer::create() {
    std::unique_ptr<HeadlessRenderer> headless(new HeadlessRenderer);
    if (std::ranges::none_of(candidateDisplays(), [&](EGLDisplay display) { return headless->open(display); }))
        return fail(
            "no OpenGL 3.3 context is to be had through EGL; install a graphics driver, or Mesa (libegl-mesa0)");
    auto renderer = Renderer::create();
    ORRERY_TRY(renderer);
    headless->renderer_ = *std::move(renderer);
    return headless;
}

HeadlessRenderer::~HeadlessRenderer() {
    if (context_) {
        makeCurrent();
        renderer_.reset();
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }
}

Result<QImage> HeadlessRenderer::render(const Picture& picture, double pixelRatio) {
    const Vec2 size = round(picture.view.size * pixelRatio);
    if (!makeCurrent())
        return fail("the OpenGL context is lost, or is in use on another thread");
    if (const int most = Renderer::largestSize(); std::max(size.x, size.y) > most)
        return fail("this graphics driver draws at most {0}x{0} pixels", most);
    renderer_->draw(picture, pixelRatio);
    ORRERY_TRY(renderer_->status());
    QImage image = renderer_->image();
    if (image.isNull())
        return fail("there is not enough memory for an image of {}x{} pixels", size.x, size.y);
    return image;
}

bool HeadlessRenderer::open(EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE)
        return false;
    eglBindAPI(EGL_OPENGL_API);
    constexpr std::array<EGLint, 7> request{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    display_ = display;
    context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, request.data());
    if (context_ && !makeCurrent())
        eglDestroyContext(display, std::exchange(context_, nullptr));
    return context_ != nullptr;
}

bool HeadlessRenderer::makeCurrent() const {
    return eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
}

} // namespace orrery
