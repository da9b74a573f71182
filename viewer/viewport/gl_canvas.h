#pragma once

#include "viewer/render/renderer.h"
#include "viewer/worker.h"

#include <QOpenGLWidget>
#include <QTimer>

#include <array>

namespace orrery {

/// Draws a picture only when it has changed. In software it draws roughly while things move, and finely once they rest.
class GlCanvas : public QOpenGLWidget {
    Q_OBJECT
public:
    GlCanvas(std::function<Picture()> picture, QWidget* parent);
    ~GlCanvas() override;

    /// Make it the default before the application starts: a window's own context must be able to share with this one's.
    static QSurfaceFormat surfaceFormat();
    /// Whether this display has a context of the version that the renderer needs.
    static bool isSupported();
    void invalidate();

signals:
    /// Why there is no picture; empty once there is one again.
    void problemChanged(const QString& problem);

protected:
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;

private:
    void decode(std::function<void()> work);
    void showTextures();
    void setProblem(const QString& problem);
    void release();

    std::function<Picture()> picture_;
    std::unique_ptr<Renderer> renderer_;
    QTimer restTimer_;
    QString problem_;
    bool isStale_ = true;
    std::array<Worker, 4> decoders_;
    std::size_t decodesStarted_ = 0;
};

} // namespace orrery
