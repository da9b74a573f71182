#include "editor/physics/layer_grid.h"

#include "engine/core/text.h"
#include "engine/scene/layer_settings.h"
#include "viewer/icons.h"
#include "viewer/layer_widgets.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

#include <utility>

namespace orrery {
namespace {

constexpr int cell = 21;
constexpr int numberWidth = 24;
constexpr int countWidth = 34;
constexpr int longestTitle = 96;
constexpr double headingSlant = 60; // Degrees.

QColor highlight() {
    return faded(theme().accent, 0.16);
}

bool isArrow(int key) {
    return key == Qt::Key_Left || key == Qt::Key_Right || key == Qt::Key_Up || key == Qt::Key_Down;
}

bool isEnter(int key) {
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

} // namespace

LayerGrid::LayerGrid() : name_(new QLineEdit(viewport())) {
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::TabFocus);
    setAccessibleName("Layer matrix");
    viewport()->setMouseTracking(true);
    horizontalScrollBar()->setSingleStep(cell);
    verticalScrollBar()->setSingleStep(cell);
    name_->hide();
    name_->setMaxLength(64);
    name_->installEventFilter(this);
}

void LayerGrid::display(Content content) {
    content_ = std::move(content);
    matrix_ = layerMatrixOf(content_.settings);
    int widest = 0;
    for (int place = 0; place < count(); ++place)
        widest = std::clamp(fontMetrics().horizontalAdvance(titleAt(place)) + 2, widest, longestTitle);
    namesWidth_ = numberWidth + std::max(widest + 6, 64) + countWidth;
    headingHeight_ = qRound(widest * std::sin(glm::radians(headingSlant))) + 16;
    if (renaming_ && placeOf(*renaming_) >= rowCount())
        finishRenaming(false);
    fitScrollBars();
    hover(hovered_.row < count() && hovered_.column < count() ? hovered_ : Spot());
}

QRect LayerGrid::boxOf(int first, int second) const {
    return cellRect({placeOf(std::min(first, second)), placeOf(std::max(first, second))});
}

QRect LayerGrid::nameOf(int layer) const {
    return {numberWidth, rowRect(placeOf(layer)).top(), namesWidth_ - numberWidth - 2, cell};
}

bool LayerGrid::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !isArrow(static_cast<QKeyEvent*>(event)->key()))
        return QAbstractScrollArea::event(event);
    event->accept();
    return true;
}

bool LayerGrid::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool isLastKey = watched == name_ && (isEnter(key) || key == Qt::Key_Escape);
    if (isLastKey || (watched == name_ && event->type() == QEvent::FocusOut))
        finishRenaming(key != Qt::Key_Escape);
    return isLastKey || QAbstractScrollArea::eventFilter(watched, event);
}

bool LayerGrid::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave)
        hover({});
    return QAbstractScrollArea::viewportEvent(event);
}

void LayerGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    const QRect all = viewport()->rect();
    painter.fillRect(all, theme().panel);
    painter.setRenderHint(QPainter::Antialiasing);
    paintHeadings(painter);
    painter.setClipRect(all.adjusted(0, headingHeight_, 0, 0));
    paintNames(painter);
    painter.setClipRect(all.adjusted(namesWidth_, headingHeight_, 0, 0));
    paintBoxes(painter);
}

void LayerGrid::resizeEvent(QResizeEvent* /*event*/) {
    fitScrollBars();
}

void LayerGrid::scrollContentsBy(int /*dx*/, int /*dy*/) {
    finishRenaming(true);
    hover({});
}

void LayerGrid::keyPressEvent(QKeyEvent* event) {
    if (renaming_)
        return;
    if (isArrow(event->key())) {
        const Spot spot = beside(hovered_, event->key());
        scrollTo(spot);
        hover(spot);
    } else if (isEnter(event->key())) {
        change(hovered_);
    } else if (event->key() == Qt::Key_Escape) {
        hover({});
        clearFocus();
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void LayerGrid::mouseMoveEvent(QMouseEvent* event) {
    if (const Spot spot = spotAt(event->pos()); spot != hovered_)
        hover(spot);
}

void LayerGrid::mousePressEvent(QMouseEvent* event) {
    change(event->button() == Qt::LeftButton ? spotAt(event->pos()) : Spot());
}

void LayerGrid::change(const Spot& spot) {
    const int layer = spot.row < 0 ? -1 : layerAt(spot.row);
    const int other = spot.column < 0 ? -1 : layerAt(spot.column);
    finishRenaming(true); // It can change the list, so the layers are read first.
    if (other >= 0)
        emit toggled(layer, other, matrix_.ignores(layer, other));
    else if (layer >= 0 && placeOf(layer) < rowCount())
        startRenaming(layer);
}

int LayerGrid::layerAt(int place) const {
    return place < count() ? content_.layers[static_cast<std::size_t>(place)] : content_.spare.value_or(0);
}

/// Past the last row if it has none.
int LayerGrid::placeOf(int layer) const {
    const auto found = std::ranges::find(content_.layers, layer);
    if (found != content_.layers.end())
        return static_cast<int>(found - content_.layers.begin());
    return layer == content_.spare ? count() : rowCount();
}

QString LayerGrid::titleAt(int place) const {
    return layerTitle(content_.settings, layerAt(place));
}

QRect LayerGrid::rowRect(int row) const {
    return {0, headingHeight_ + row * cell - verticalScrollBar()->value(), viewport()->width(), cell};
}

QRect LayerGrid::cellRect(const Spot& spot) const {
    const int left = namesWidth_ + (count() - 1 - spot.column) * cell - horizontalScrollBar()->value();
    return {left, rowRect(spot.row).top(), cell, cell};
}

LayerGrid::Spot LayerGrid::spotAt(const QPoint& point) const {
    const int row = (point.y() - rowRect(0).top()) / cell;
    if (point.y() < headingHeight_ || row >= rowCount())
        return {};
    if (point.x() < namesWidth_)
        return {row};
    const int column = count() - 1 - (point.x() - namesWidth_ + horizontalScrollBar()->value()) / cell;
    return column >= row ? Spot{row, column} : Spot();
}

LayerGrid::Spot LayerGrid::beside(const Spot& spot, int arrowKey) const {
    if (spot.row < 0)
        return {0};
    const auto step = [arrowKey](int back, int on) { return int(arrowKey == on) - int(arrowKey == back); };
    const int row = std::clamp(spot.row + step(Qt::Key_Up, Qt::Key_Down), 0, rowCount() - 1);
    // The name lies where one more column would.
    const int column =
        std::clamp((spot.column < 0 ? count() : spot.column) - step(Qt::Key_Left, Qt::Key_Right), row, count());
    return {row, column == count() ? -1 : column};
}

QString LayerGrid::describe(const Spot& spot) const {
    if (spot.row < 0)
        return {};
    const int layer = layerAt(spot.row);
    if (spot.column < 0)
        return QString("Layer %1 has %2. Click to name it.")
            .arg(layer)
            .arg(toQt(formatCount(content_.bodies[static_cast<std::size_t>(layer)], "body", "bodies")));
    const QString who =
        spot.column == spot.row ? "Bodies on " + titleAt(spot.row) : titleAt(spot.row) + " and " + titleAt(spot.column);
    return who + (matrix_.ignores(layer, layerAt(spot.column)) ? " pass through each other." : " collide.");
}

void LayerGrid::paintNames(QPainter& painter) const {
    for (int row = 0; row < rowCount(); ++row) {
        const int layer = layerAt(row);
        const QRect line(0, rowRect(row).top(), namesWidth_, cell);
        if (row == hovered_.row)
            painter.fillRect(line, highlight());
        if (row == count()) {
            icon("add", theme().accent).paint(&painter, numberWidth - 16, line.top() + 4, 12, 12);
            painter.setPen(theme().accent);
            painter.drawText(line.adjusted(numberWidth + 4, 0, 0, 0), Qt::AlignVCenter, "Add a layer");
            continue;
        }
        const std::size_t bodies = content_.bodies[static_cast<std::size_t>(layer)];
        painter.setPen(theme().dimText);
        painter.drawText(QRect(0, line.top(), numberWidth - 4, cell), Qt::AlignVCenter | Qt::AlignRight,
                         QString::number(layer));
        painter.drawText(line.adjusted(0, 0, -6, 0), Qt::AlignVCenter | Qt::AlignRight,
                         bodies == 0 ? "–" : QString::number(bodies));
        const QRect label = line.adjusted(numberWidth + 4, 0, -countWidth, 0);
        painter.setPen(layerName(content_.settings, layer).empty() ? theme().dimText : theme().text);
        painter.drawText(label, Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(titleAt(row), Qt::ElideRight, label.width()));
    }
}

void LayerGrid::paintHeadings(QPainter& painter) const {
    painter.setPen(theme().dimText);
    painter.drawText(QRect(0, 0, namesWidth_ - 6, headingHeight_ - 2), Qt::AlignBottom | Qt::AlignRight, "Bodies");
    for (int column = 0; column < count(); ++column) {
        const int middle = cellRect({0, column}).center().x();
        if (middle < namesWidth_)
            continue;
        painter.save();
        painter.translate(middle + 3, headingHeight_ - 3);
        painter.rotate(-headingSlant);
        const bool isNamed = !layerName(content_.settings, layerAt(column)).empty();
        painter.setPen(column == hovered_.column ? theme().accent : isNamed ? theme().text : theme().dimText);
        painter.drawText(0, 0, fontMetrics().elidedText(titleAt(column), Qt::ElideRight, longestTitle));
        painter.restore();
    }
}

void LayerGrid::paintBoxes(QPainter& painter) const {
    const QIcon tick = icon("check", Qt::white);
    const auto isLit = [&](const Spot& spot) {
        if (hovered_.column < 0)
            return spot.row == hovered_.row || spot.column == hovered_.row;
        return (spot.row == hovered_.row && spot.column >= hovered_.column) ||
               (spot.column == hovered_.column && spot.row <= hovered_.row);
    };
    for (int row = 0; row < count(); ++row) {
        for (int column = row; column < count(); ++column) {
            const Spot spot{row, column};
            if (isLit(spot))
                painter.fillRect(cellRect(spot), highlight());
            const QRect box = cellRect(spot).adjusted(3, 3, -3, -3);
            const bool collides = !matrix_.ignores(layerAt(row), layerAt(column));
            painter.setPen(spot == hovered_ ? theme().text : collides ? theme().accent : theme().border);
            painter.setBrush(collides ? theme().accent : theme().field);
            painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
            if (collides)
                tick.paint(&painter, box.adjusted(1, 1, -1, -1));
        }
    }
}

void LayerGrid::fitScrollBars() {
    const int lastHeading = qRound(headingHeight_ / std::tan(glm::radians(headingSlant))) - cell / 2;
    const QSize size(namesWidth_ + count() * cell + lastHeading, headingHeight_ + rowCount() * cell);
    horizontalScrollBar()->setRange(0, std::max(size.width() - viewport()->width(), 0));
    horizontalScrollBar()->setPageStep(viewport()->width());
    verticalScrollBar()->setRange(0, std::max(size.height() - viewport()->height(), 0));
    verticalScrollBar()->setPageStep(viewport()->height());
}

void LayerGrid::scrollTo(const Spot& spot) {
    const auto reveal = [](QScrollBar& bar, int from, int first, int end) {
        bar.setValue(bar.value() + std::min(from - first, 0) + std::max(from + cell - end, 0));
    };
    reveal(*verticalScrollBar(), rowRect(spot.row).top(), headingHeight_, viewport()->height());
    if (spot.column >= 0)
        reveal(*horizontalScrollBar(), cellRect(spot).left(), namesWidth_, viewport()->width());
}

void LayerGrid::hover(const Spot& spot) {
    hovered_ = spot;
    viewport()->setCursor(spot.row >= 0 && spot.column < 0 ? Qt::IBeamCursor : Qt::ArrowCursor);
    viewport()->update();
    emit described(describe(spot));
}

void LayerGrid::startRenaming(int layer) {
    renaming_ = layer;
    hadFocus_ = hasFocus();
    name_->setGeometry(nameOf(layer));
    name_->setPlaceholderText(QString("Layer %1").arg(layer));
    name_->setText(toQt(layerName(content_.settings, layer)));
    name_->selectAll();
    name_->show();
    name_->setFocus();
}

void LayerGrid::finishRenaming(bool keep) {
    const auto layer = std::exchange(renaming_, std::nullopt);
    if (!layer)
        return;
    if (hadFocus_ && name_->hasFocus())
        setFocus();
    name_->clearFocus();
    name_->hide();
    if (keep && name_->isModified())
        emit renamed(*layer, name_->text().simplified());
}

} // namespace orrery
