#include "viewer/analysis/plot_legend.h"

#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace orrery {
namespace {

/// About four digits, in a width that hardly changes while the playhead moves.
QString formatReading(double value) {
    const double size = std::abs(value);
    if (size >= 1e6 || (size >= 1e-6 && size < 0.0005))
        return QString::number(value, 'g', 3);
    const int decimals = int(size < 10) + int(size < 100) + int(size < 1000);
    return QString::number(size < 0.0005 ? 0 : value, 'f', decimals);
}

} // namespace

PlotLegend::PlotLegend(PlotData& data) : data_(data) {
    setObjectName("legend");
    setAccessibleName("Legend");
    connect(&data, &PlotData::changed, this, [this] {
        setMinimumHeight(rowHeight * (static_cast<int>(data_.lines().size()) + int(!data_.omissions().isEmpty())));
        update();
    });
}

QString PlotLegend::readoutOf(std::size_t line) const {
    const auto value = data_.valueAtPlayhead(line);
    return value ? (formatReading(*value) + ' ' + toQt(data_.quantity().unit)).trimmed() : "–";
}

bool PlotLegend::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const auto line = lineAt(help->pos()))
        QToolTip::showText(help->globalPos(), plainTip(data_.lines()[*line].fullName + "\nClick to hide or show it"),
                           this);
    return true;
}

void PlotLegend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintRows(painter, width());
}

void PlotLegend::paintRows(QPainter& painter, int width) const {
    constexpr int swatchWidth = 13;
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    const QFontMetrics metrics(small);
    QRect row(4, 0, width - 6, rowHeight);
    if (const QString omissions = data_.omissions(); !omissions.isEmpty()) {
        painter.setPen(theme().dimText);
        painter.drawText(row, Qt::AlignVCenter, omissions);
        row.translate(0, rowHeight);
    }
    for (std::size_t index = 0; index < data_.lines().size(); ++index, row.translate(0, rowHeight)) {
        const PlotData::Line& line = data_.lines()[index];
        painter.setOpacity(line.isShown ? 1 : 0.35);
        painter.setPen(data_.penOf(index));
        painter.drawLine(row.left(), row.center().y() + 1, row.left() + swatchWidth, row.center().y() + 1);
        const QString readout = readoutOf(index);
        painter.setPen(theme().text);
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, readout);
        const QRect label = row.adjusted(swatchWidth + 6, 0, -std::max(metrics.horizontalAdvance(readout), 54) - 4, 0);
        painter.setPen(theme().dimText);
        painter.drawText(label, Qt::AlignVCenter | Qt::TextSingleLine,
                         metrics.elidedText(line.label, Qt::ElideMiddle, label.width()));
    }
    painter.setOpacity(1);
}

void PlotLegend::mousePressEvent(QMouseEvent* event) {
    if (const auto line = lineAt(event->pos()); line && event->button() == Qt::LeftButton)
        data_.toggle(*line);
}

std::optional<std::size_t> PlotLegend::lineAt(const QPoint& point) const {
    const auto line = static_cast<std::size_t>(point.y() / rowHeight - int(!data_.omissions().isEmpty()));
    return line < data_.lines().size() ? std::optional(line) : std::nullopt;
}

} // namespace orrery
