#pragma once

#include "editor/animation/key_editing.h"

#include <QRect>

class QPainter;
class QWidget;

namespace orrery {

/// The names of the rows, which scroll at the left of a widget.
class TrackList {
public:
    static constexpr int rowHeight = 20;

    struct Line {
        TrackRow row;
        QRect area; // Across the whole widget.

        double middle() const { return area.top() + rowHeight / 2.0; }
    };

    TrackList(QWidget& host, const KeyEditing& editing, int width) : host_(host), editing_(editing), width_(width) {}

    int width() const { return width_; }
    /// The rows that reach between two heights, in view or not.
    std::vector<Line> linesBetween(double top, double bottom) const;
    std::vector<Line> visibleLines() const;
    std::optional<Line> lineAt(double y) const;
    std::optional<Line> lineOf(NodeId node, const AttributeInfo* attribute) const;

    /// Pixels above the top of the widget.
    int scroll() const;
    void scrollTo(double pixels);
    bool isOnScrollBar(const QPointF& point) const;
    /// How far the rows go when the scroll bar is dragged by one pixel.
    double scrollBarGearing() const;

    /// Leaves `reserved` pixels free at the right.
    void paintName(QPainter& painter, const Line& line, const Node& node, const QColor& color, int reserved = 0) const;
    void paintScrollBar(QPainter& painter) const;

private:
    Line line(std::size_t index) const;
    int overflow() const;
    double thumbLength() const;

    QWidget& host_;
    const KeyEditing& editing_;
    int width_;
    int scroll_ = 0;
};

} // namespace orrery
