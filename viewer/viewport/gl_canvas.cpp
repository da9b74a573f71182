#include "viewer/viewport/gl_canvas.h"

#include "viewer/qt_text.h"

#include <QOpenGLContext>

namespace orrery {
namespace {

QSurfaceFormat coreFormat() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setVersion(3, 3);
    return format;
}

} // namespace

GlCanvas::GlCanvas(std::function<Picture()> picture, QWidget* parent)
    : QOpenGLWidget(parent), picture_(std::move(picture)) {
    setFormat(coreFormat());
    setAttribute(Qt::WA_TransparentForMouseEvents);
    restTimer_.setSingleShot(true);
    restTimer_.setInterval(350);
    connect(&restTimer_, &QTimer::timeout, this, [this] {
        isStale_ = true;
        update();
    });
}

GlCanvas::~GlCanvas() {
    if (context())
        context()->disconnect(this);
    release();
}

bool GlCanvas::isSupported() {
    QOpenGLContext probe;
    probe.setFormat(coreFormat());
    return probe.create() && probe.format().version() >= std::pair(3, 3);
}

void GlCanvas::invalidate() {
    isStale_ = true;
    if (renderer_ && renderer_->isSoftware())
        restTimer_.start();
    update();
}

void GlCanvas::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &GlCanvas::release);
    const auto showNewTexture = [this] {
        QMetaObject::invokeMethod(this, &GlCanvas::invalidate, Qt::QueuedConnection);
    };
    if (auto renderer = Renderer::create(showNewTexture))
        renderer_ = *std::move(renderer);
    else
        emit failed(toSentence(renderer.error().message));
    invalidate();
}

void GlCanvas::resizeGL(int /*width*/, int /*height*/) {
    invalidate();
}

void GlCanvas::paintGL() {
    if (!renderer_)
        return;
    if (std::exchange(isStale_, false)) {
        Picture picture = picture_();
        picture.antialiased = !restTimer_.isActive();
        renderer_->draw(picture, devicePixelRatioF());
        if (const Status drawn = renderer_->status(); !drawn)
            emit failed(toSentence(drawn.error().message));
        if (!picture.antialiased)
            restTimer_.start(); // A slow frame must not count as rest.
    }
    renderer_->copyTo(defaultFramebufferObject());
}

void GlCanvas::release() {
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

} // namespace orrery
