#include "editor/animation/curve_plot.h"

#include "engine/timeline/evaluate.h"

#include <QLineF>
#include <QRectF>

#include <algorithm>

namespace orrery {
namespace {

constexpr double handleLength = 30; // Pixels.
constexpr double pixelsPerSample = 2;
constexpr double farOffScreen = 1e5; // Beyond this, painting loses precision.
constexpr int samplesPerSegment = 16;

} // namespace

QPointF CurvePlot::place(const CurveChannel& channel, double time, const Value& value) const {
    return {times.xOf(time), std::clamp(values.yOf(channel.of(value)), -farOffScreen, farOffScreen)};
}

QPolygonF CurvePlot::curveOf(const CurveChannel& channel, double left, double right) const {
    const Track& track = channel.trackIn(scene);
    QPolygonF curve;
    const auto sample = [&](double time) {
        const QPointF point = place(channel, time, evaluate(track, time));
        // Level stretches are most of a curve, and need only their ends.
        if (curve.size() >= 2 && curve.back().y() == point.y() && curve[curve.size() - 2].y() == point.y())
            curve.back() = point;
        else
            curve << point;
    };
    for (int column = 0; left + column * pixelsPerSample <= right; ++column) {
        const double x = left + column * pixelsPerSample;
        sample(times.timeAt(x));
        // Both sides of a key, so that corners are sharp and steps upright.
        if (const auto keys = keysBetween(track, times.timeAt(x), times.timeAt(x + pixelsPerSample)); !keys.empty()) {
            sample(keys.front().time - keyTimeTolerance);
            sample(keys.front().time);
        }
    }
    return curve;
}

std::optional<CurveChannel> CurvePlot::curveAt(const QPointF& position, double reach) const {
    const double time = times.timeAt(position.x());
    std::optional<CurveChannel> nearest;
    for (const CurveChannel& channel : channels) {
        const double distance =
            std::abs(place(channel, time, evaluate(channel.trackIn(scene), time)).y() - position.y());
        if (distance <= reach) {
            reach = distance;
            nearest = channel;
        }
    }
    return nearest;
}

std::vector<CurvePlot::Point> CurvePlot::pointsIn(const QRectF& box) const {
    std::vector<Point> points;
    for (const CurveChannel& channel : channels)
        for (const Key& key : keysBetween(channel.trackIn(scene), times.timeAt(box.left()), times.timeAt(box.right())))
            if (const QPointF position = place(channel, key.time, key.value);
                position.y() >= box.top() && position.y() <= box.bottom())
                points.push_back({channel, key.time, position});
    return points;
}

std::optional<CurvePlot::Point> CurvePlot::pointAt(const QPointF& position, double reach) const {
    auto near = pointsIn(QRectF(position, position).adjusted(-reach, -reach, reach, reach));
    if (near.empty())
        return std::nullopt;
    std::ranges::reverse(near); // Of those in one place, the last is painted on top.
    return std::ranges::min(near, {}, [&](const Point& point) { return QLineF(point.position, position).length(); });
}

std::vector<CurvePlot::Handle> CurvePlot::handlesOf(std::span<const KeyRef> keys) const {
    std::vector<Handle> handles;
    for (const CurveChannel& channel : channels) {
        const Track& track = channel.trackIn(scene);
        for (const KeyRef& ref : keys) {
            const Key* key = ref == channel.keyAt(ref.time) ? track.keyAt(ref.time) : nullptr;
            if (!key || !isShapeable(track))
                continue;
            const auto index = static_cast<std::size_t>(
                std::ranges::lower_bound(track.keys, key->time, {}, &Key::time) - track.keys.begin());
            const QPointF root = place(channel, key->time, key->value);
            for (const KeySide side : {KeySide::In, KeySide::Out}) {
                if (const auto slope = slopeBeside(track, index, side)) {
                    const Vec2 along =
                        normalize(Vec2(times.pixelsPerSecond(), -(*slope)[channel.component] * values.pixelsPerUnit()));
                    const double length = side == KeySide::Out ? handleLength : -handleLength;
                    handles.push_back({channel, index, side, root, root + QPointF(along.x, along.y) * length});
                }
            }
        }
    }
    return handles;
}

Range CurvePlot::extent() const {
    Range range{infinity, -infinity};
    const auto include = [&](double value) { range = {std::min(range.min, value), std::max(range.max, value)}; };
    for (const CurveChannel& channel : channels) {
        const Track& track = channel.trackIn(scene);
        for (std::size_t index = 0; index < track.keys.size(); ++index) {
            const Key& key = track.keys[index];
            include(channel.of(key.value));
            if (index + 1 == track.keys.size() || key.ease.curve < Ease::Curve::Spline)
                continue;
            const double step = (track.keys[index + 1].time - key.time) / samplesPerSegment;
            for (int sample = 1; sample < samplesPerSegment; ++sample)
                include(channel.of(evaluate(track, key.time + sample * step)));
        }
    }
    return channels.empty() ? Range{0, 0} : range;
}

} // namespace orrery
