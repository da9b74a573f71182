#include "viewer/viewport/gl_canvas.h"

#include "viewer/qt_text.h"

#include <QOpenGLContext>

#include <utility>

namespace orrery {

GlCanvas::GlCanvas(std::function<Picture()> picture, QWidget* parent)
    : QOpenGLWidget(parent), picture_(std::move(picture)) {
    setFormat(surfaceFormat());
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

QSurfaceFormat GlCanvas::surfaceFormat() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setVersion(3, 3);
    return format;
}

bool GlCanvas::isSupported() {
    QOpenGLContext probe;
    probe.setFormat(surfaceFormat());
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
        QMetaObject::invokeMethod(this, &GlCanvas::showTextures, Qt::QueuedConnection);
    };
    if (auto renderer = Renderer::create({std::bind_front(&GlCanvas::decode, this), showNewTexture}))
        renderer_ = *std::move(renderer);
    else
        setProblem(toSentence(renderer.error().message));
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
        const Status drawn = renderer_->status();
        setProblem(drawn ? QString() : toSentence(drawn.error().message));
        if (!drawn)
            restTimer_.stop();
        else if (!picture.antialiased)
            restTimer_.start(); // A slow frame must not count as rest.
    }
    renderer_->copyTo(defaultFramebufferObject());
}

void GlCanvas::decode(std::function<void()> work) {
    decoders_[decodesStarted_++ % decoders_.size()].run(std::move(work), [this] { showTextures(); });
}

/// After a failure it waits for the user, or a scene whose textures do not fit would be tried for ever.
void GlCanvas::showTextures() {
    if (problem_.isEmpty())
        invalidate();
}

void GlCanvas::setProblem(const QString& problem) {
    if (std::exchange(problem_, problem) != problem)
        emit problemChanged(problem);
}

void GlCanvas::release() {
    for (Worker& decoder : decoders_)
        decoder.cancel();
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

} // namespace orrery
