#pragma once

#include "engine/scene/clips.h"
#include "viewer/timeline/time_axis.h"

#include <QRectF>

class QPainter;

namespace orrery {

/// A clip on its line of the dope sheet: a bar for its first pass, followed by fainter ones if it loops.
class ClipBar {
public:
    enum class Grip : std::uint8_t { None, Body, End };

    ClipBar(const Node& clip, const TimeAxis& axis, const QRect& line);

    const ClipTiming& timing() const { return timing_; }
    Grip gripAt(double x) const;
    void paint(QPainter& painter) const;

private:
    QRectF passAt(double start) const;

    const TimeAxis& axis_;
    QRect line_;
    ClipTiming timing_;
    bool plays_;
};

/// How far each later pass of a loop that is in view lies after the first. None if they are too short to
/// tell apart on that axis.
std::vector<double> repeatsInView(const Loop& loop, const TimeAxis& axis, int width);

} // namespace orrery
