#pragma once

#include "editor/document.h"
#include "viewer/viewport/viewport.h"

namespace orrery {

/// Drags an arrow out of a dynamic body, and stores it as a push at the playhead.
class PushTool : public ViewportTool {
    Q_OBJECT
public:
    PushTool(Document& document, Viewport& viewport);

    /// The change of velocity that letting go would give, in scene space.
    std::optional<Vec3> velocity() const;

    QString hint() const override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    void paint(QPainter& painter, const Picture& picture) override;

private:
    struct Grab {
        Tableau tableau;
        std::size_t body = 0;
        double mass = 1;
        Vec2 pixel{0};
        Vec3 point{0};
        Vec3 arrow{0};
    };

    Result<Grab> grabAt(const Vec2& pixel) const;
    Vec3 arrowTo(const Grab& grab, const Pointer& pointer) const;

    Document& document_;
    Viewport& viewport_;
    std::optional<Grab> grab_;
};

} // namespace orrery
