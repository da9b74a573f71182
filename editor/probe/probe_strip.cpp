#include "editor/probe/probe_strip.h"

#include "engine/core/text.h"
#include "viewer/probe/probe_report.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace orrery {
namespace {

constexpr int rowHeight = 17;
/// More probes than this share the same height, as thinner bars without names.
constexpr std::size_t mostNamedProbes = 5;
constexpr double snapPixels = 4;

/// Visits each stretch of equal outcomes with its first and last sample.
template <class Visit>
void forEachRun(std::span<const ProbeOutcome> outcomes, const Visit& visit) {
    for (std::size_t first = 0, next = 1; first < outcomes.size(); ++next)
        if (next == outcomes.size() || outcomes[next] != outcomes[first]) {
            visit(outcomes[first], first, next - 1);
            first = next;
        }
}

} // namespace

ProbeStrip::ProbeStrip(Probe& probe, const ProbeHistory& history, TimeAxis& axis)
    : TimeRow(probe.workspace(), axis), probe_(probe), history_(history) {
    setObjectName("probes");
    connect(&history, &ProbeHistory::changed, this, &ProbeStrip::followHistory);
    connect(&probe, &Probe::changed, this, [this] { update(); });
    followHistory();
}

QRectF ProbeStrip::rowOf(std::size_t track) const {
    const double each = (height() - 1.0) / static_cast<double>(history_.tracks().size());
    return {0, each * static_cast<double>(track), static_cast<double>(width()), each};
}

QString ProbeStrip::tipAt(const QPointF& point) const {
    const ProbeHistory::Track& track = trackAt(point.y());
    const auto& playback = workspace().playback();
    const QString path = toQt(playback->pathOf(track.probe));
    if (point.x() < TimeAxis::gutter)
        return path;
    const double time = timeNear(track, point.x());
    const std::size_t sample = history_.sampleAt(time);
    const QString heading = path + toQt(" at " + formatNumber(time, 3) + " s\n");
    if (sample >= track.outcomes.size())
        return heading + "Not simulated yet.";
    if (track.outcomes[sample] == ProbeOutcome::Absent)
        return heading + "It does not exist then.";
    const Moment moment = Moment::of(playback, time);
    const ProbeQuery asked = queryOfProbe(moment, track.probe);
    return heading + verdictOf(moment, asked, runQuery(moment, asked.query, asked.world),
                               carrierOf(playback->occurrences(), track.probe))
                         .text;
}

bool ProbeStrip::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return TimeRow::event(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    QToolTip::showText(help.globalPos(), plainTip(tipAt(help.pos())), this);
    return true;
}

void ProbeStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBackground(painter);
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    const auto& tracks = history_.tracks();
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        if (tracks[index].probe == probe_.pinned())
            painter.fillRect(rowOf(index), faded(theme().accent, 0.16));
        if (tracks.size() <= mostNamedProbes)
            paintLabel(painter, tracks[index], rowOf(index));
        paintBar(painter, tracks[index], rowOf(index));
    }
    if (tracks.size() > mostNamedProbes) {
        painter.setPen(theme().dimText);
        painter.drawText(rect().adjusted(10, 0, 0, 0), Qt::AlignVCenter, QString("%1 probes").arg(tracks.size()));
    }
    painter.fillRect(0, height() - 1, width(), 1, theme().border);
    paintPlayhead(painter);
}

void ProbeStrip::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    const ProbeHistory::Track& track = trackAt(event->position().y());
    const bool isOnLane = lane().contains(event->pos());
    pressedAt_ = isOnLane ? std::optional(event->position().x()) : std::nullopt;
    isScrubbing_ = false;
    if (isOnLane) {
        workspace().playhead().setPlaying(false);
        workspace().playhead().seek(timeNear(track, event->position().x()));
    }
    probe_.choose(track.probe);
}

void ProbeStrip::mouseMoveEvent(QMouseEvent* event) {
    if (!pressedAt_ || !event->buttons().testFlag(Qt::LeftButton))
        return;
    const double x = event->position().x();
    isScrubbing_ |= std::abs(x - *pressedAt_) > snapPixels;
    if (Playhead& playhead = workspace().playhead(); isScrubbing_)
        playhead.seek(playhead.nearestFrame(axis().timeAt(x)));
}

void ProbeStrip::followHistory() {
    const std::size_t count = history_.tracks().size();
    setFixedHeight(rowHeight * static_cast<int>(std::min(count, mostNamedProbes)) + 1);
    setHidden(count == 0);
    update();
}

void ProbeStrip::paintLabel(QPainter& painter, const ProbeHistory::Track& track, const QRectF& row) const {
    std::size_t misses = 0;
    forEachRun(track.outcomes, [&](ProbeOutcome outcome, std::size_t /*first*/, std::size_t /*last*/) {
        misses += outcome == ProbeOutcome::Miss ? 1 : 0;
    });
    const QString summary = history_.isComplete()
                                ? toQt(formatCount(misses, "miss", "misses"))
                                : QString("%1%").arg(100 * track.outcomes.size() / history_.samples());
    const QRectF label(10, row.top(), TimeAxis::gutter - 18, row.height());
    const int room = TimeAxis::gutter - 26 - painter.fontMetrics().horizontalAdvance(summary);
    const QString name = toQt(workspace().occurrences()[track.probe].node->name);
    painter.setPen(theme().text);
    painter.drawText(label, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(name, Qt::ElideMiddle, room));
    painter.setPen(history_.isComplete() && misses > 0 ? theme().error : theme().dimText);
    painter.drawText(label, Qt::AlignVCenter | Qt::AlignRight, summary);
}

/// Misses are taller as well as red, and at least two pixels wide.
void ProbeStrip::paintBar(QPainter& painter, const ProbeHistory::Track& track, const QRectF& row) const {
    const auto edgeBefore = [&](std::size_t sample) {
        return axis().xOf((history_.timeOf(sample) + history_.timeOf(sample - std::min<std::size_t>(sample, 1))) / 2);
    };
    for (const auto& [wanted, color, share] : {std::tuple(ProbeOutcome::Failed, faded(theme().dimText, 0.5), 0.3),
                                               {ProbeOutcome::Hit, faded(theme().simulated, 0.8), 0.3},
                                               {ProbeOutcome::Miss, theme().error, 0.66}}) {
        const double thickness = std::max(std::round(row.height() * share), 1.0);
        const double top = std::round(row.center().y() - thickness / 2);
        forEachRun(track.outcomes, [&, wanted = wanted, color = color](ProbeOutcome outcome, std::size_t first,
                                                                       std::size_t last) {
            const double left = edgeBefore(first);
            if (outcome == wanted)
                painter.fillRect(QRectF(left, top, std::max(edgeBefore(last + 1) - left, 2.0), thickness) & lane(),
                                 color);
        });
    }
}

const ProbeHistory::Track& ProbeStrip::trackAt(double y) const {
    const auto last = static_cast<double>(history_.tracks().size() - 1);
    return history_.tracks()[static_cast<std::size_t>(std::clamp(y / rowOf(0).height(), 0.0, last))];
}

double ProbeStrip::timeNear(const ProbeHistory::Track& track, double x) const {
    const auto sampleAt = [&](double pixel) { return history_.sampleAt(axis().timeAt(pixel)); };
    std::size_t nearest = sampleAt(x);
    double nearestGap = infinity;
    const std::size_t end = std::min(sampleAt(x + snapPixels) + 1, track.outcomes.size());
    for (std::size_t sample = sampleAt(x - snapPixels); sample < end; ++sample)
        if (const double gap = std::abs(axis().xOf(history_.timeOf(sample)) - x);
            track.outcomes[sample] == ProbeOutcome::Miss && gap < nearestGap) {
            nearest = sample;
            nearestGap = gap;
        }
    return history_.timeOf(nearest);
}

} // namespace orrery
