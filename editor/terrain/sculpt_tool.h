#pragma once

#include "editor/document.h"
#include "editor/terrain/brush.h"
#include "engine/scene/terrain.h"
#include "viewer/viewport/viewport.h"

namespace orrery {

/// Adds and removes balls of voxels where the pointer meets terrain.
class SculptTool : public ViewportTool {
    Q_OBJECT
public:
    SculptTool(Document& document, Viewport& viewport);

    Brush& brush() { return brush_; }
    bool hasTerrain() const { return hasTerrain_; }

    QString hint() const override;
    void hover(const Pointer& pointer) override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    void paint(QPainter& painter, const Picture& picture) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// A terrain as it is at one moment.
    struct Target {
        Path path;
        std::shared_ptr<const Voxels> voxels;
        Placement frame; // From voxels to scene space.
        bool isLocked = false;
    };
    /// The pointer is always aimed at the terrain as it was at the press, so dabs never land on one another.
    struct Sweep {
        Target target;
        std::vector<Dab> dabs;
    };

    /// The nearest terrain that is shown there, whatever else is in front of it.
    static std::optional<Target> targetAt(const Picture& picture, const Vec2& pixel);
    std::optional<Dab> dabAt(const Target& target, const Line& sight) const;
    void sweepAlong(Sweep& sweep, const Vec2& from, const Vec2& to);
    void findTerrain();

    Document& document_;
    Viewport& viewport_;
    Brush brush_;
    std::optional<Vec2> pointer_;
    std::optional<Sweep> sweep_;
    bool hasTerrain_ = false;
};

} // namespace orrery
