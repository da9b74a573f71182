#pragma once

#include "viewer/render/renderer.h"

#include <QOpenGLWidget>
#include <QTimer>

namespace orrery {

/// Draws a picture only when it has changed. In software it draws roughly while things move, and finely once they rest.
class GlCanvas : public QOpenGLWidget {
    Q_OBJECT
public:
    GlCanvas(std::function<Picture()> picture, QWidget* parent);
    ~GlCanvas() override;

    /// Whether this display has a context of the version that the renderer needs.
    static bool isSupported();
    void invalidate();

signals:
    void failed(const QString& reason);

protected:
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;

private:
    void release();

    std::function<Picture()> picture_;
    std::unique_ptr<Renderer> renderer_;
    QTimer restTimer_;
    bool isStale_ = true;
};

} // namespace orrery
