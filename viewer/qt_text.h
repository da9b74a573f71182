#pragma once

#include "engine/core/math.h"

#include <QColor>
#include <QPointF>
#include <QString>

#include <string_view>

namespace orrery {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// The engine's messages are clauses; on their own they start with a capital and end in a stop.
inline QString toSentence(std::string_view clause) {
    QString text = toQt(clause);
    const QString firstWord = text.section(' ', 0, 0);
    if (!text.isEmpty() && !firstWord.contains('.') && !firstWord.contains('_'))
        text[0] = text[0].toUpper();
    return text.endsWith('.') ? text : text + '.';
}

/// For tooltips, which would take a name such as `<b>` for markup.
inline QString plainTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

inline QPointF toQt(const Vec2& point) {
    return {point.x, point.y};
}

inline Vec2 fromQt(const QPointF& point) {
    return {point.x(), point.y()};
}

inline QColor toColor(const Vec3f& srgb) {
    return QColor::fromRgbF(srgb.r, srgb.g, srgb.b);
}

inline QColor faded(QColor color, double opacity) {
    color.setAlphaF(static_cast<float>(opacity));
    return color;
}

} // namespace orrery
