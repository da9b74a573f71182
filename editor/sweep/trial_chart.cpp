#include "editor/sweep/trial_chart.h"

#include "editor/sweep/trial_model.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace orrery {
namespace {

constexpr double tickRoomAcross = 52;
constexpr double tickRoomUp = 13;
constexpr double widestTickLabel = 70;
constexpr double chartLine = 14; // The height of a line of its text.
constexpr double clickReach = 10;

} // namespace

TrialChart::TrialChart(SweepSession& session) : session_(session) {
    setObjectName("chart");
    setAccessibleName("Chart of the trials");
    QFont small = font();
    small.setPixelSize(10);
    setFont(small);
    connect(&session, &SweepSession::restarted, this, [this] { setAxes({}); });
    connect(&session, &SweepSession::changed, this, [this] { update(); });
}

void TrialChart::setAxes(const Axes& axes) {
    axes_ = axes;
    update();
}

TrialChart::Layout TrialChart::layOut() const {
    const Sweep& sweep = *session_.sweep();
    const bool hasCells = axes_.up && sweep.isGrid();
    Range results = session_.resultRange();
    if (const auto& goal = sweep.request().goal; goal && session_.shownReadout() == 0)
        results = {std::min(results.min, goal->target), std::max(results.max, goal->target)};
    Layout layout{.across = ChartScale::of(sweep.variables()[axes_.across], hasCells),
                  .up =
                      axes_.up ? ChartScale::of(sweep.variables()[*axes_.up], hasCells) : ChartScale::around(results)};
    layout.up.start = height() - 2 * chartLine - 4;
    layout.up.end = axes_.up ? chartLine + 8 : 6;
    double labels = 0;
    for (const ChartScale::Tick& tick : layout.up.ticks(tickRoomUp))
        labels = std::max<double>(labels, fontMetrics().horizontalAdvance(tick.text));
    layout.across.start = std::min(labels, widestTickLabel) + 14;
    layout.across.end = width() - 12;
    layout.area = {QPointF(layout.across.start, layout.up.end), QPointF(layout.across.end, layout.up.start)};
    if (hasCells)
        layout.cell = {layout.area.width() / static_cast<double>(sweep.variables()[axes_.across].count()),
                       layout.area.height() / static_cast<double>(sweep.variables()[*axes_.up].count())};
    return layout;
}

double TrialChart::coordinateOf(const SweepTrial& trial, std::size_t variable) const {
    const Sweep& sweep = *session_.sweep();
    return sweep.variables()[variable].interval() ? trial.values[variable].get<double>()
                                                  : static_cast<double>(sweep.choiceOf(trial.index, variable));
}

std::optional<QPointF> TrialChart::placeOf(std::size_t trial) const {
    return placeOf(session_.trials()[trial], layOut());
}

/// A heat map is the slice of the grid through the current trial. In a plot, a trial without a result is at the foot.
std::optional<QPointF> TrialChart::placeOf(const SweepTrial& trial, const Layout& layout) const {
    const Sweep& sweep = *session_.sweep();
    for (std::size_t other = 0; !layout.cell.isEmpty() && other < sweep.variables().size(); ++other)
        if (other != axes_.across && other != axes_.up &&
            sweep.choiceOf(trial.index, other) != sweep.choiceOf(session_.current().value_or(0), other))
            return std::nullopt;
    const auto up = axes_.up ? coordinateOf(trial, *axes_.up) : session_.resultOf(trial);
    return QPointF(layout.across.pixelOf(coordinateOf(trial, axes_.across)),
                   up ? std::clamp(layout.up.pixelOf(*up), layout.up.end, layout.up.start) : layout.up.start);
}

std::optional<std::size_t> TrialChart::trialAt(const QPointF& point) const {
    if (session_.trials().empty())
        return std::nullopt;
    const Layout layout = layOut();
    const QSizeF reach = layout.cell.isEmpty() ? QSizeF(clickReach, clickReach) : layout.cell / 2;
    std::optional<std::size_t> nearest;
    double least = 1;
    for (const SweepTrial& trial : session_.trials()) {
        const auto place = placeOf(trial, layout);
        const double away = place ? std::max(std::abs(place->x() - point.x()) / reach.width(),
                                             std::abs(place->y() - point.y()) / reach.height())
                                  : infinity;
        if (away <= least) {
            least = away;
            nearest = trial.index;
        }
    }
    return nearest;
}

bool TrialChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto trial = trialAt(help->pos());
    QToolTip::showText(help->globalPos(),
                       trial ? plainTip(describeTrial(*session_.sweep(), session_.trials()[*trial])) : QString(), this);
    return true;
}

void TrialChart::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto trial = trialAt(event->position()); trial && event->button() == Qt::LeftButton)
        session_.apply(*trial);
}

void TrialChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().panel);
    if (!session_.sweep())
        return;
    const Layout layout = layOut();
    paintAxes(painter, layout);
    if (axes_.up)
        paintColorBar(painter, layout);
    painter.setRenderHint(QPainter::Antialiasing, layout.cell.isEmpty());
    if (!axes_.up)
        paintLines(painter, layout);
    for (const SweepTrial& trial : session_.trials())
        paintTrial(painter, trial, layout);
    if (const auto place = session_.current() ? placeOf(*session_.current()) : std::nullopt) {
        painter.setPen(QPen(theme().text, 2));
        painter.setBrush(Qt::NoBrush);
        if (layout.cell.isEmpty())
            painter.drawEllipse(*place, 6, 6);
        else
            painter.drawRect(QRectF(*place - QPointF(layout.cell.width(), layout.cell.height()) / 2, layout.cell));
    }
}

void TrialChart::paintAxes(QPainter& painter, const Layout& layout) const {
    const QRectF& area = layout.area;
    const QColor line = faded(theme().border, 0.6);
    const auto label = [&](const QRectF& box, Qt::Alignment alignment, const QString& text) {
        painter.drawText(box, fontMetrics().elidedText(text, Qt::ElideMiddle, qRound(box.width())),
                         QTextOption(alignment | Qt::AlignVCenter));
    };
    painter.setPen(theme().dimText);
    for (const auto& [value, text] : layout.up.ticks(tickRoomUp)) {
        const double y = std::round(layout.up.pixelOf(value));
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), line);
        label({0, y - chartLine / 2, area.left() - 5, chartLine}, Qt::AlignRight, text);
    }
    for (const auto& [value, text] : layout.across.ticks(tickRoomAcross)) {
        const double x = std::round(layout.across.pixelOf(value));
        painter.fillRect(QRectF(x, area.top(), 1, area.height()), line);
        label({x - tickRoomAcross / 2, area.bottom() + 2, tickRoomAcross, chartLine}, Qt::AlignHCenter, text);
    }
    const std::vector<Variable>& variables = session_.sweep()->variables();
    label({area.left(), area.bottom() + 2 + chartLine, area.width(), chartLine}, Qt::AlignHCenter,
          toQt(variables[axes_.across].name()));
    if (axes_.up)
        label({8, 4, width() * 0.42, chartLine}, Qt::AlignLeft, shortNameOf(variables[*axes_.up].name()));
}

void TrialChart::paintColorBar(QPainter& painter, const Layout& layout) const {
    const Range& range = session_.resultRange();
    if (range.min > range.max)
        return;
    const QString most = QString::number(range.max, 'g', 4);
    const QRectF bar(layout.area.right() - fontMetrics().horizontalAdvance(most) - 64, 8, 60, 6);
    QLinearGradient ramp(bar.topLeft(), bar.topRight());
    for (int stop = 0; stop <= 6; ++stop)
        ramp.setColorAt(stop / 6.0, resultColor(stop / 6.0));
    painter.fillRect(bar, ramp);
    painter.drawText(QRectF(0, 4, bar.left() - 4, chartLine), Qt::AlignRight | Qt::AlignVCenter,
                     QString::number(range.min, 'g', 4));
    painter.drawText(QRectF(0, 4, layout.area.right(), chartLine), Qt::AlignRight | Qt::AlignVCenter, most);
}

/// Between the trials of a grid that differ only in the variable across, and at a goal's target.
void TrialChart::paintLines(QPainter& painter, const Layout& layout) const {
    const Sweep& sweep = *session_.sweep();
    if (const auto& goal = sweep.request().goal; goal && session_.shownReadout() == 0) {
        const double y = std::round(layout.up.pixelOf(goal->target)) + 0.5;
        painter.setPen(QPen(theme().keyed, 1, Qt::DashLine));
        painter.drawLine(QPointF(layout.area.left(), y), QPointF(layout.area.right(), y));
    }
    if (!sweep.isGrid())
        return;
    painter.setPen(faded(theme().dimText, 0.6));
    for (const SweepTrial& trial : session_.trials()) {
        if (sweep.choiceOf(trial.index, axes_.across) == 0)
            continue;
        const SweepTrial& before = session_.trials()[trial.index - sweep.strideOf(axes_.across)];
        if (session_.resultOf(before) && session_.resultOf(trial))
            painter.drawLine(*placeOf(before, layout), *placeOf(trial, layout));
    }
}

void TrialChart::paintTrial(QPainter& painter, const SweepTrial& trial, const Layout& layout) const {
    const auto place = placeOf(trial, layout);
    if (!place)
        return;
    const double radius = session_.sweep()->size() > 300 ? 1.8 : 3.2;
    const QColor color = session_.colorOf(trial);
    if (!session_.resultOf(trial)) {
        painter.setPen(QPen(color, 1.5));
        for (const QPointF& arm : {QPointF(radius, radius), QPointF(radius, -radius)})
            painter.drawLine(*place - arm, *place + arm);
    } else if (layout.cell.isEmpty()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawEllipse(*place, radius, radius);
    } else {
        painter.fillRect(QRectF(*place - QPointF(layout.cell.width(), layout.cell.height()) / 2, layout.cell), color);
    }
}

} // namespace orrery
