#include "editor/fork/drift_strip.h"

#include "editor/fork/capture_ghost.h"
#include "engine/capture/compare/drift_text.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace orrery {
namespace {

constexpr int driftStripHeight = 38;
constexpr int lineOfText = 17;

} // namespace

DriftStrip::DriftStrip(Workspace& workspace, TimeAxis& axis, const GhostFile& ghost, DriftWatch& watch)
    : TimeRow(workspace, axis), ghost_(ghost), watch_(watch) {
    setObjectName("drift");
    setFixedHeight(driftStripHeight);
    setToolTip("How far the worst body is from its ghost, on a logarithmic scale. The dashed line is that before your "
               "edits.\nClick to go to the first difference and select its body.");
    connect(&watch, &DriftWatch::changed, this, [this] {
        setVisible(ghost_.isNamed());
        update();
    });
    hide();
}

QString DriftStrip::summary() const {
    const DriftReport* drift = watch_.drift();
    if (!drift)
        return watch_.problem().isEmpty() ? "Reading the ghost…" : watch_.problem();
    const auto mark = watch_.mark();
    if (!mark)
        return toSentence(describeLikeness(*drift)).chopped(1);
    QString text = toQt(describe(*drift, *mark, BodyNaming::Name));
    if (const double worst = drift->worst().distance; worst > mark->distance)
        text += toQt(". Worst: " + formatDistance(worst));
    if (const auto unedited = watch_.unedited(); !unedited.empty())
        text += toQt(", unedited " +
                     formatDistance(std::ranges::max(unedited, {}, &DriftReport::Sample::distance).distance));
    return text;
}

QString DriftStrip::reading() const {
    const DriftReport* drift = watch_.drift();
    const double time = workspace().playhead().time();
    if (!drift || drift->samples.empty() || time > drift->until + 1e-6)
        return {};
    const auto next = std::ranges::upper_bound(drift->samples.begin() + 1, drift->samples.end(), time + 1e-6, {},
                                               &DriftReport::Sample::time);
    const DriftReport::Sample& sample = *std::prev(next);
    if (sample.pair == noIndex)
        return "None here";
    return toQt(fmt::format("{} here: {}", formatDistance(sample.distance),
                            drift->pairing->nameOf(drift->pairing->pairs[sample.pair])));
}

/// Over the four powers of ten below the highest.
QPolygonF DriftStrip::curveOf(std::span<const DriftReport::Sample> samples, double highest) const {
    const double floor = height() - 1.5;
    QPolygonF curve;
    for (const DriftReport::Sample& sample : samples) {
        const double share = sample.distance > 0 ? std::max(1 + std::log10(sample.distance / highest) / 4, 0.0) : 0;
        curve << QPointF(axis().xOf(sample.time), floor - share * (floor - lineOfText));
    }
    return curve;
}

void DriftStrip::paintCurves(QPainter& painter) const {
    const DriftReport* drift = watch_.drift();
    if (!drift || drift->samples.empty())
        return;
    double highest = std::max(drift->worst().distance, drift->tolerance);
    for (const DriftReport::Sample& sample : watch_.unedited())
        highest = std::max(highest, sample.distance);
    const QPolygonF curve = curveOf(drift->samples, highest);
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(captureGhostColor(), 0.2));
    painter.drawPolygon(QPolygonF(curve) << QPointF(curve.back().x(), height())
                                         << QPointF(curve.front().x(), height()));
    painter.setPen(QPen(captureGhostColor(), 1));
    painter.drawPolyline(curve);
    painter.setPen(QPen(theme().text, 1, Qt::DashLine));
    painter.drawPolyline(curveOf(watch_.unedited(), highest));
}

/// The words go on the side of the mark that has more room.
void DriftStrip::paintMarkAndSummary(QPainter& painter) const {
    constexpr double radius = 4.5;
    const auto mark = watch_.mark();
    const double left = lane().left();
    const double x = std::round(axis().xOf(mark ? mark->time : 0)) + 0.5;
    const double start = std::clamp(x, left, 1.0 * width());
    const double gap = radius + 6;
    const bool isBefore = start - left > width() - start;
    const QRectF room = isBefore ? QRectF(left, 0, start - left - gap, lineOfText)
                                 : QRectF(start + gap, 0, width() - start - gap, lineOfText);
    painter.setPen(mark ? theme().text : theme().dimText);
    painter.drawText(room, int(Qt::AlignVCenter | (isBefore ? Qt::AlignRight : Qt::AlignLeft)) | Qt::TextSingleLine,
                     QFontMetricsF(painter.font()).elidedText(summary(), Qt::ElideRight, room.width()));
    if (!mark)
        return;
    painter.fillRect(QRectF(x - 0.5, lineOfText / 2.0, 1, height()), captureGhostColor());
    painter.setPen(QPen(theme().panel, 1));
    painter.setBrush(captureGhostColor());
    painter.drawEllipse(QPointF(x, lineOfText / 2.0), radius, radius);
}

void DriftStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBackground(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    const auto writeInGutter = [&](int top, const QString& text, const QColor& color) {
        const QRectF line(10, top, TimeAxis::gutter - 16, lineOfText);
        painter.setPen(color);
        painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                         QFontMetricsF(small).elidedText(text, Qt::ElideMiddle, line.width()));
    };
    writeInGutter(1, "Drift from " + ghost_.name(), captureGhostColor());
    writeInGutter(lineOfText + 1, reading(), theme().dimText);
    painter.fillRect(0, height() - 1, width(), 1, theme().border);
    painter.setClipRect(lane());
    paintCurves(painter);
    paintPlayhead(painter);
    paintMarkAndSummary(painter);
}

void DriftStrip::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        watch_.showMark();
}

} // namespace orrery
