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
        Channel channel;
        double time = 0;
        QPointF position;
    };
    struct Handle {
        Channel channel;
        std::size_t key = 0;
        KeySide side = KeySide::In;
        QPointF root;
        QPointF tip;
    };

    const Scene& scene;
    std::span<const Channel> channels;
    const TimeAxis& times;
    const ValueAxis& values;

    QPointF place(const Channel& channel, double time, const Value& value) const;
    /// Between two values of x.
    QPolygonF curveOf(const Channel& channel, double left, double right) const;
    /// The channel whose curve passes nearest above or below, within `reach` pixels.
    std::optional<Channel> curveAt(const QPointF& position, double reach) const;
    std::vector<Point> pointsIn(const QRectF& box) const;
    std::optional<Point> pointAt(const QPointF& position, double reach) const;
    std::vector<Handle> handlesOf(std::span<const KeyRef> keys) const;
    /// The lowest and highest values, overshoot included.
    Range extent() const;
};

} // namespace orrery
