#pragma once

#include "viewer/render/view.h"

#include <QColor>
#include <QRectF>
#include <QStringList>

class QPainter;

namespace orrery {

/// What the overlays' colours and arrows mean, what they have left out, and their labels in the scene.
class Legend {
public:
    enum class Mark : std::uint8_t { None, Swatch, Dot, Line, Arrow };

    void add(Mark mark, const QColor& color, const QString& text, double pixels = 11);
    void addNote(const QString& text) { add(Mark::None, {}, text, 0); }
    /// Such as "the nearest 300 of 1000". Nothing if all are shown.
    void addLimit(const QString& which, std::size_t shown, std::size_t all);
    /// A small tag, centred `offset` pixels from a point of the scene.
    void addLabel(const Vec3& point, const Vec2& offset, const QString& text, const QColor& color);

    QStringList lines() const;
    /// The rows go at the right edge. A label that they would cover moves to their left.
    void paint(QPainter& painter, const View& view, bool isBelowAxes) const;

private:
    struct Row {
        Mark mark = Mark::None;
        QColor color;
        QString text;
        double pixels = 0;

        double indent() const { return mark == Mark::None ? 0 : pixels + 7; }
        void paintMark(QPainter& painter, const Vec2& start) const;
    };

    struct Label {
        Vec3 point;
        Vec2 offset;
        QString text;
        QColor color;
    };

    /// Returns the area that they take.
    QRectF paintRows(QPainter& painter, const View& view, double top) const;

    std::vector<Row> rows_;
    std::vector<Label> labels_;
};

} // namespace orrery
