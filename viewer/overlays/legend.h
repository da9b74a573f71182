#pragma once

#include "viewer/render/view.h"

#include <QColor>
#include <QStringList>

class QPainter;

namespace orrery {

/// What the overlays' colours and arrows mean, and what they have left out.
class Legend {
public:
    enum class Mark : std::uint8_t { None, Swatch, Dot, Line, Arrow };

    void add(Mark mark, const QColor& color, const QString& text, double pixels = 11);
    void addNote(const QString& text) { add(Mark::None, {}, text, 0); }
    /// Such as "the nearest 300 of 1000". Nothing if all are shown.
    void addLimit(const QString& which, std::size_t shown, std::size_t all);

    QStringList lines() const;
    /// At the right edge, below the axes.
    void paint(QPainter& painter, const View& view) const;

private:
    struct Row {
        Mark mark = Mark::None;
        QColor color;
        QString text;
        double pixels = 0;

        double indent() const { return mark == Mark::None ? 0 : pixels + 7; }
        void paintMark(QPainter& painter, const Vec2& start) const;
    };

    std::vector<Row> rows_;
};

} // namespace orrery
