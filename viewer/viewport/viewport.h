#pragma once

#include "viewer/viewport/layer.h"
#include "viewer/viewport/navigator.h"
#include "viewer/workspace.h"

#include <QWidget>

namespace orrery {

class AxisWidget;
class Bones;
class GlCanvas;
class Markers;

/// Shows the moment at the playhead, and hands the mouse to navigation or to the current tool.
class Viewport : public QWidget {
    Q_OBJECT
public:
    struct Pick {
        std::size_t occurrence = 0;
        Vec3 point{0};
    };

    struct Overlays {
        bool grid = true;
        bool colliders = false;
        bool shadows = true;
    };

    explicit Viewport(Workspace& workspace);
    ~Viewport() override;

    Workspace& workspace() const { return workspace_; }
    Navigator& navigator() { return navigator_; }
    View view() const;
    Picture picture() const;
    Markers& markers() const { return *markers_; }
    Bones& bones() const { return *bones_; }
    /// The overlays that it shows now.
    OverlayChoice overlayChoice() const;
    /// The nearest visible surface, or with `selectableOnly` the nearest that is not locked.
    std::optional<Pick> pickSurface(const Vec2& pixel, bool selectableOnly = false) const;

    /// On a surface, else on the ground nearby, else as deep as the view's focus.
    Vec3 pointAt(const Vec2& pixel) const;

    /// Layers and tools belong to the caller.
    void addLayer(ViewportLayer& layer);
    /// Returns whether a layer has taken it.
    bool offerClick(const Vec2& pixel);
    void setTool(ViewportTool& tool);
    const ViewportTool* tool() const { return tool_; }

    /// Everything, if nothing is selected.
    void frameSelection();
    void frameAll();
    /// Call `redraw` after changing them.
    Overlays& overlays() { return overlays_; }
    Shading shading() const { return shading_; }
    void setShading(Shading shading);
    /// Draws the picture again, after a layer has changed what it adds.
    void redraw();

signals:
    void toolChanged(const QString& hint);
    void contextMenuRequested(const QPoint& globalPosition, const orrery::Vec2& pixel);

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Tool, Orbit, Fly };

    void paintOverlay(QPainter& painter);
    void showFirstView();
    void cancelDrag();

    Workspace& workspace_;
    Navigator navigator_;
    GlCanvas* canvas_ = nullptr; // Null without OpenGL.
    QWidget* overlay_ = nullptr;
    std::unique_ptr<Bones> bones_;
    std::unique_ptr<Markers> markers_;
    std::unique_ptr<AxisWidget> axes_;
    std::unique_ptr<ViewportLayer> captions_;
    std::vector<ViewportLayer*> layers_;
    ViewportTool* tool_ = nullptr;
    std::vector<std::size_t> selected_;
    QString graphicsProblem_;
    Drag drag_ = Drag::None;
    Qt::MouseButton dragButton_ = Qt::NoButton;
    Vec2 lastPointer_{0};
    double travelled_ = 0;
    Overlays overlays_;
    Shading shading_ = Shading::Shaded;
};

} // namespace orrery
