#include "viewer/analysis/plot_page.h"

#include "engine/core/text.h"
#include "viewer/analysis/plot_legend.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollArea>

namespace orrery {
namespace {

QComboBox* quantityBox(PlotData& data) {
    auto* box = new QComboBox;
    box->setObjectName("quantity");
    box->setToolTip("What is plotted. Right-click a number in the inspector to plot that.");
    box->setFocusPolicy(Qt::NoFocus);
    box->setMaxVisibleItems(24);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    const auto listed = std::make_shared<std::vector<Plotted>>();
    const auto list = [box, &data, listed] {
        const QSignalBlocker quiet(box);
        if (const std::vector<Plotted> choices = data.choices(); std::exchange(*listed, choices) != choices) {
            box->clear();
            for (const Plotted& choice : choices)
                box->addItem(choice.quantity == Quantity::ScriptValue ? icon("script") : QIcon(), titleOf(choice));
        }
        box->setCurrentIndex(static_cast<int>(std::ranges::find(*listed, data.plotted()) - listed->begin()));
    };
    list();
    QObject::connect(&data, &PlotData::changed, box, list);
    QObject::connect(box, &QComboBox::currentIndexChanged, &data,
                     [&data, listed](int index) { data.plot(Plotted((*listed)[static_cast<std::size_t>(index)])); });
    return box;
}

QString emptyTextOfJoints(const Workspace& workspace, const QuantityInfo& quantity) {
    const auto has = [&](Quantity other) {
        return !subjectsOf(*workspace.playback(), other, workspace.selectedOccurrences()).empty();
    };
    if (!has(Quantity::JointForce))
        return "Select a joint, the body that it holds, or a whole robot.";
    if (quantity.of == QuantityInfo::Of::Turn && has(Quantity::JointTravel))
        return "These joints only slide. Choose a quantity in m, m/s or N.";
    if (quantity.of == QuantityInfo::Of::Slide && has(Quantity::JointAngle))
        return "These joints only turn. Choose a quantity in °, °/s or N·m.";
    return "These joints do not move. Choose their force, torque or error.";
}

} // namespace

PlotPage::PlotPage(Workspace& workspace, TimeAxis& axis, PlotData& data, QMenu& exports)
    : TimeRow(workspace, axis), data_(data), legend_(new PlotLegend(data)) {
    setAccessibleName("Plots");
    setFocusPolicy(Qt::ClickFocus);
    QToolButton* exportButton = iconButton("export", "Save as an image, or export as CSV");
    exportButton->setObjectName("export");
    exportButton->setPopupMode(QToolButton::InstantPopup);
    exportButton->setMenu(&exports);
    auto* scroller = new QScrollArea;
    scroller->setWidget(legend_);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* gutter = new QWidget;
    gutter->setFixedWidth(TimeAxis::gutter);
    auto* grid = new QGridLayout(gutter);
    grid->setContentsMargins(6, 5, 4, 0);
    grid->setSpacing(4);
    grid->addWidget(quantityBox(data), 0, 0);
    grid->addWidget(exportButton, 0, 1);
    grid->addWidget(scroller, 1, 0, 1, 2);
    grid->setRowStretch(1, 1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(gutter);
    row->addStretch();

    connect(&data, &PlotData::changed, this, &PlotPage::redraw);
    connect(&axis, &TimeAxis::changed, this, &PlotPage::redraw);
    connect(&workspace.playhead(), &Playhead::moved, legend_, [this] { legend_->update(); });
}

QString PlotPage::emptyText() const {
    if (!data_.lines().empty())
        return {};
    const QuantityInfo& quantity = data_.quantity();
    const QString name = toQt(quantity.label).toLower();
    if (quantity.isOfJoint())
        return emptyTextOfJoints(workspace(), quantity);
    if (quantity.quantity == Quantity::ScriptValue)
        return data_.isMeasuring() ? "Reading the log…" : "Nothing plots this value any more.";
    if (quantity.quantity == Quantity::PairForce)
        return "These two are no longer bodies of one world.";
    if (quantity.quantity == Quantity::Attribute)
        return QString("Select a node that has %1.").arg(toQt(data_.plotted().attribute->name));
    if (workspace().selection().isEmpty() && !quantity.isOfWorld() && data_.hasScriptValues())
        return QString("Select a body to plot its %1, or choose a plotted value at the end of the list.").arg(name);
    if (workspace().selection().isEmpty())
        return quantity.isOfWorld() ? "No world has anything to simulate."
                                    : QString("Select a body to plot its %1.").arg(name);
    if (quantity.isOfWorld())
        return "The selection's world has nothing to simulate.";
    if (quantity.quantity == Quantity::Energy)
        return "Select a dynamic body. Other bodies have no mass, and so no energy.";
    return QString("The selection has no body. Select one to plot its %1.").arg(name);
}

void PlotPage::redraw() {
    plot_ = {};
    update();
}

void PlotPage::paintEvent(QPaintEvent* /*event*/) {
    if (plot_.size() != size() * devicePixelRatioF())
        drawPlot();
    QPainter painter(this);
    painter.drawPixmap(0, 0, plot_);
    paintPlayhead(painter);
    painter.setClipRect(lane());
    painter.setPen(theme().dimText);
    if (data_.lines().empty())
        return painter.drawText(lane(), Qt::AlignCenter, emptyText());
    paintValueLabels(painter, values_, height());

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().panel);
    const double x = std::round(axis().xOf(workspace().playhead().time())) + 0.5;
    for (std::size_t line = 0; line < data_.lines().size(); ++line) {
        if (const auto value = data_.valueAtPlayhead(line); value && data_.lines()[line].isShown) {
            painter.setBrush(data_.penOf(line).color());
            painter.drawEllipse(QPointF(x, values_.yOf(*value)), 3.5, 3.5);
        }
    }
}

void PlotPage::drawPlot() {
    plot_ = QPixmap(size() * devicePixelRatioF());
    plot_.setDevicePixelRatio(devicePixelRatioF());
    QPainter painter(&plot_);
    paintBackground(painter);
    if (!data_.lines().empty())
        values_ = paintLines(painter, height());
}

QImage PlotPage::image() const {
    constexpr int band = 26; // For the title above, and for the times below.
    constexpr int scale = 2;
    const int tall = std::max(360, legend_->minimumHeight());
    QImage image(QSize(width(), tall + 2 * band) * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(theme().window);
    QPainter painter(&image);
    painter.setFont(font());
    painter.setPen(theme().text);
    painter.drawText(QRect(10, 0, width(), band), Qt::AlignVCenter, titleOf(data_.plotted()));
    painter.translate(0, band);
    painter.fillRect(lane().left(), 0, width(), tall, theme().panel);
    painter.setPen(theme().dimText);
    for (const double time : axis().ticks()) {
        const int x = qRound(axis().xOf(time));
        painter.fillRect(x, 0, 1, tall, faded(theme().border, 0.45));
        QRectF box = painter.boundingRect(QRectF(x, tall, 0, band), Qt::AlignCenter, toQt(formatNumber(time)) + " s");
        box.moveRight(std::min(box.right(), width() - 2.0));
        painter.drawText(box, Qt::AlignCenter, toQt(formatNumber(time)) + " s");
    }
    legend_->paintRows(painter, TimeAxis::gutter - 4);
    const ValueAxis values = paintLines(painter, tall);
    painter.fillRect(qRound(axis().xOf(workspace().playhead().time())), 0, 1, tall, theme().accent);
    painter.setPen(theme().dimText);
    paintValueLabels(painter, values, tall);
    return image;
}

ValueAxis PlotPage::paintLines(QPainter& painter, int height) const {
    std::vector<Outline> outlines;
    for (const PlotData::Line& line : data_.lines()) {
        const double first = line.clock->stepAt(axis().timeAt(lane().left()));
        const double last = line.clock->stepAt(axis().timeAt(width()));
        outlines.push_back(line.isShown ? line.series.outline(first, last, lane().width()) : Outline());
    }
    const ValueAxis values = axisFor(outlines, height);
    painter.setClipRect(lane().left(), 0, lane().width(), height);
    for (const double value : values.ticks())
        painter.fillRect(0, qRound(values.yOf(value)), width(), 1, faded(theme().border, value == 0 ? 1 : 0.35));
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t line = outlines.size(); line-- > 0;) { // The worst goes on top.
        painter.setPen(data_.penOf(line));
        paintOutline(painter, outlines[line], *data_.lines()[line].clock, values);
    }
    return values;
}

ValueAxis PlotPage::axisFor(std::span<const Outline> outlines, int height) const {
    const bool showsZero = data_.plotted().isSize();
    double lowest = showsZero ? 0 : infinity;
    double highest = showsZero ? 0 : -infinity;
    for (const Outline& outline : outlines) {
        for (const Series::Stretch& stretch : outline) {
            for (const Vec2& point : stretch) {
                lowest = std::min(lowest, point.y);
                highest = std::max(highest, point.y);
            }
        }
    }
    ValueAxis values;
    values.setHeight(height);
    if (highest < lowest || (showsZero && highest - lowest < 1e-3))
        values.fit(0, 1);
    else
        values.fit(lowest, highest);
    return values;
}

void PlotPage::paintOutline(QPainter& painter, const Outline& outline, const WorldDef& clock,
                            const ValueAxis& values) const {
    const bool showsSteps = axis().pixelsPerSecond() > 7 * clock.stepsPerSecond;
    for (const Series::Stretch& stretch : outline) {
        QPolygonF points;
        for (const Vec2& point : stretch)
            points << QPointF(axis().xOf(clock.timeOf(std::llround(point.x))) + 0.5, values.yOf(point.y) + 0.5);
        if (points.size() == 1 || showsSteps)
            for (const QPointF& point : points)
                painter.fillRect(QRectF(point - QPointF(1.75, 1.75), QSizeF(3.5, 3.5)), painter.pen().color());
        if (painter.pen().style() != Qt::SolidLine)
            painter.drawPolyline(points);
        else // Qt is slow to join the segments of a wide, jagged line.
            for (qsizetype index = 1; index < points.size(); ++index)
                painter.drawLine(points[index - 1], points[index]);
    }
}

void PlotPage::paintValueLabels(QPainter& painter, const ValueAxis& values, int height) const {
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    for (const double value : values.ticks()) {
        const QString text = QString::number(value, 'g', 7) + ' ' + toQt(data_.quantity().unit);
        QRectF box(0, values.yOf(value) - 6, painter.fontMetrics().horizontalAdvance(text) + 6, 13);
        box.moveRight(width() - 2);
        if (box.top() < 0 || box.bottom() > height)
            continue;
        painter.fillRect(box, faded(theme().panel, 0.85));
        painter.drawText(box, Qt::AlignCenter, text);
    }
}

void PlotPage::changeEvent(QEvent* /*event*/) {
    redraw(); // The theme, among other things.
}

void PlotPage::showEvent(QShowEvent* /*event*/) {
    data_.setActive(true);
}

void PlotPage::hideEvent(QHideEvent* /*event*/) {
    data_.setActive(false);
}

void PlotPage::mousePressEvent(QMouseEvent* event) {
    lastX_ = event->position().x();
    isScrubbing_ = event->button() == Qt::LeftButton && lane().contains(event->pos());
    if (isScrubbing_)
        workspace().playhead().setPlaying(false);
    mouseMoveEvent(event);
}

/// It goes to a step, not a frame, since a peak can be one step wide.
void PlotPage::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (event->buttons().testFlag(Qt::MiddleButton))
        axis().pan(x - lastX_);
    else if (isScrubbing_)
        workspace().playhead().seek(data_.stepTimeNear(axis().timeAt(x)));
    lastX_ = x;
}

} // namespace orrery
