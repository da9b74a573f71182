#pragma once

#include "editor/animation/channel.h"
#include "editor/animation/track_rows.h"
#include "viewer/timeline/time_axis.h"
#include "viewer/timeline/value_axis.h"

#include <QPolygonF>

namespace orrery {

/// Where the curves of some channels, their keys and their handles lie in the curve editor. It lasts for one event.
struct CurvePlot {
    struct Point {
        CurveChannel channel;
        double time = 0;
        QPointF position;
    };
    struct Handle {
        CurveChannel channel;
        std::size_t key = 0;
        KeySide side = KeySide::In;
        QPointF root;
        QPointF tip;
    };

    const Scene& scene;
    std::span<const CurveChannel> channels;
    const TimeAxis& times;
    const ValueAxis& values;

    QPointF place(const CurveChannel& channel, double time, const Value& value) const;
    /// Between two values of x.
    QPolygonF curveOf(const CurveChannel& channel, double left, double right) const;
    /// The channel whose curve passes nearest above or below, within `reach` pixels.
    std::optional<CurveChannel> curveAt(const QPointF& position, double reach) const;
    std::vector<Point> pointsIn(const QRectF& box) const;
    std::optional<Point> pointAt(const QPointF& position, double reach) const;
    std::vector<Handle> handlesOf(std::span<const KeyRef> keys) const;
    /// The lowest and highest values, overshoot included.
    Range extent() const;
};

} // namespace orrery
