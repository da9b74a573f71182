#include "editor/animation/key_view.h"

#include "editor/animation/key_menu.h"
#include "viewer/commands/keymap.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QStyle>
#include <QToolTip>

#include <algorithm>

namespace orrery {
namespace {

constexpr double shortestDrag = 3; // Pixels.

bool extendsSelection(const QInputEvent& event) {
    return event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
}

std::vector<KeyRef> joined(std::vector<KeyRef> keys, const std::vector<KeyRef>& more) {
    keys.insert(keys.end(), more.begin(), more.end());
    return keys;
}

} // namespace

KeyView::KeyView(Document& document, TimeAxis& axis, KeyEditing& editing, int listWidth)
    : TimeRow(document.workspace(), axis), document_(document), editing_(editing), list_(*this, editing, listWidth) {
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    setMinimumHeight(2 * TrackList::rowHeight);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&editing, &KeyEditing::rowsChanged, this, [this] {
        if (press_ && !press_->hasMoved)
            press_.reset(); // What it grabbed may have gone.
        update();
    });
    connect(&keymap(), &Keymap::changed, this, [this] { update(); });
    connect(&editing, &KeyEditing::selectionChanged, this, [this] { update(); });
    connect(&workspace().selection(), &Selection::changed, this, [this] { list_.scrollTo(0); });
}

double KeyView::draggedTime(double time, double pixels, Qt::KeyboardModifiers modifiers) const {
    time = std::max(time + pixels / axis().pixelsPerSecond(), 0.0);
    return modifiers.testFlag(Qt::ControlModifier) ? time : workspace().playhead().nearestFrame(time);
}

void KeyView::paintHint(QPainter& painter, const QString& text, Qt::Alignment alignment) const {
    const QSize size = painter.fontMetrics().size(0, text).grownBy({10, 3, 10, 3});
    const QRect area = QStyle::alignedRect(Qt::LeftToRight, alignment, size, lane());
    painter.fillRect(area, theme().panel);
    painter.setPen(theme().dimText);
    painter.drawText(area, Qt::AlignCenter, text);
}

void KeyView::paintListLine(QPainter& painter, const TrackList::Line& line) const {
    list_.paintName(painter, line, scene().node(line.row.node), line.row.attribute ? theme().dimText : theme().text);
}

void KeyView::showAll() {
    axis().showAll();
}

void KeyView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBackground(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const TrackList::Line& line : list_.visibleLines()) {
        const bool isChosen = !line.row.attribute &&
                              workspace().selection().contains(workspace().occurrences().pathOf(line.row.occurrence));
        if (isChosen)
            painter.fillRect(0, line.area.top(), list_.width(), line.area.height(), faded(theme().accent, 0.2));
        paintListLine(painter, line);
    }
    list_.paintScrollBar(painter);
    paintGutter(painter);

    painter.setClipRect(lane());
    paintLane(painter);
    painter.setRenderHint(QPainter::Antialiasing, false);
    paintPlayhead(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintKeys(painter);
    if (editing_.rows().empty())
        paintHint(painter, tr("Select a node and %1 to key it at the playhead").arg(howToRun("animation.insert_keys")));
    if (box_) {
        painter.setPen(theme().accent);
        painter.setBrush(faded(theme().accent, 0.14));
        painter.drawRect(box_->translated(0.5, 0.5));
    }
}

bool KeyView::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && commandFor(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::ToolTip) {
        const auto& help = *static_cast<QHelpEvent*>(event);
        const QString tip = tipAt(help.pos());
        QToolTip::showText(help.globalPos(), tip.isEmpty() ? tip : plainTip(tip), this);
        return true;
    }
    return TimeRow::event(event);
}

QString KeyView::tipAt(const QPointF& point) const {
    if (const auto line = list_.lineAt(point.y()); line && point.x() < list_.width())
        return line->row.attribute ? trackTip() : toQt(scene().node(line->row.node).name);
    if (point.x() < TimeAxis::gutter)
        return {};
    QStringList lines;
    for (const KeyRef& ref : keysAt(point)) {
        const Key& key = *findKey(scene(), ref);
        if (lines.isEmpty())
            lines << tr("%1 at %2 s").arg(toQt(scene().node(ref.node).name), QString::number(key.time, 'f', 2));
        lines << QString("%1: %2, %3")
                     .arg(toQt(ref.attribute->label), toQt(ref.attribute->formatWithUnit(key.value)),
                          toQt(key.ease.name()));
    }
    return lines.isEmpty() ? laneTip(point) : lines.join('\n');
}

void KeyView::mousePressEvent(QMouseEvent* event) {
    pressCancelledDrag_ = press_ && event->button() == Qt::RightButton;
    if (pressCancelledDrag_)
        finishDrag(false);
    if (press_)
        return;
    Press press{.button = event->button(), .point = event->position()};
    if (event->button() == Qt::MiddleButton)
        press.drag = panDrag();
    else if (event->button() == Qt::LeftButton)
        press.drag = press.point.x() < TimeAxis::gutter ? pressList(*event) : pressLane(*event);
    else
        return;
    press.selectionBefore = editing_.selection();
    press_ = std::move(press);
}

KeyView::Drag KeyView::pressList(const QMouseEvent& event) {
    if (list_.isOnScrollBar(event.position()))
        return {.move = [this, start = list_.scroll()](const QPointF& offset, Qt::KeyboardModifiers) {
            list_.scrollTo(start + offset.y() * list_.scrollBarGearing());
        }};
    const auto line = list_.lineAt(event.position().y());
    if (!line || event.position().x() >= list_.width())
        return {};
    if (line->row.attribute)
        clickTrack(*line, event);
    else if (const Path path = workspace().occurrences().pathOf(line->row.occurrence); extendsSelection(event))
        workspace().selection().toggle(path);
    else
        workspace().selection().set({path});
    return {};
}

KeyView::Drag KeyView::pressLane(const QMouseEvent& event) {
    if (auto drag = handleDrag(event.position()))
        return *std::move(drag);
    const bool extends = extendsSelection(event);
    const std::vector<KeyRef> keys = keysAt(event.position());
    const bool wereSelected =
        !keys.empty() && std::ranges::all_of(keys, [this](const KeyRef& key) { return editing_.isSelected(key); });
    if (!wereSelected)
        editing_.select(extends ? joined(editing_.selection(), keys) : keys);
    if (keys.empty())
        return boxDrag(event.position());

    Drag drag = keyDrag(event.position());
    // A press on the selection may be the start of moving all of it, so only a click narrows it.
    if (wereSelected)
        drag.click = [this, keys, extends] {
            std::vector<KeyRef> others = editing_.selection();
            std::erase_if(others, [&](const KeyRef& key) { return std::ranges::find(keys, key) != keys.end(); });
            editing_.select(extends ? others : keys);
        };
    return drag;
}

KeyView::Drag KeyView::boxDrag(const QPointF& corner) {
    return {.move = [this, corner, kept = editing_.selection()](const QPointF& offset, Qt::KeyboardModifiers) {
        box_ = QRectF(corner, corner + offset).normalized();
        editing_.select(joined(kept, keysIn(*box_)));
        update();
    }};
}

KeyView::Drag KeyView::panDrag() {
    return {.move = [this, panVertically = verticalPan(), panned = 0.0](const QPointF& offset,
                                                                        Qt::KeyboardModifiers) mutable {
        axis().pan(offset.x() - std::exchange(panned, offset.x()));
        panVertically(offset.y());
    }};
}

void KeyView::mouseMoveEvent(QMouseEvent* event) {
    if (!press_) {
        const bool isOnHandle = event->position().x() >= TimeAxis::gutter && handleDrag(event->position());
        setCursor(isOnHandle ? handleCursor() : Qt::ArrowCursor);
        return;
    }
    const QPointF offset = event->position() - press_->point;
    if (!press_->drag.move || (!press_->hasMoved && offset.manhattanLength() < shortestDrag))
        return;
    const bool edits = !press_->drag.label.isEmpty();
    if (!std::exchange(press_->hasMoved, true) && edits)
        document_.beginGesture(press_->drag.label);
    if (edits && !document_.isInGesture())
        press_.reset(); // An undo or another edit has ended it.
    else
        press_->drag.move(offset, event->modifiers());
}

void KeyView::mouseReleaseEvent(QMouseEvent* event) {
    if (press_ && press_->button == event->button())
        finishDrag(true);
}

void KeyView::finishDrag(bool keep) {
    const auto press = std::exchange(press_, std::nullopt);
    if (!press)
        return;
    box_.reset();
    const bool hasEdited = press->hasMoved && !press->drag.label.isEmpty();
    if (!keep) {
        if (hasEdited)
            document_.cancelGesture();
        editing_.select(press->selectionBefore);
    } else if (hasEdited) {
        document_.endGesture();
    } else if (!press->hasMoved && press->drag.click) {
        press->drag.click();
    }
    update();
}

void KeyView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (event->button() != Qt::LeftButton) {
        mousePressEvent(event);
        return;
    }
    if (point.x() < TimeAxis::gutter)
        return;
    finishDrag(true);
    if (const auto keys = keysAt(point); !keys.empty())
        workspace().playhead().seek(keys.front().time);
    else if (const auto row = rowAt(point))
        editing_.insert(*row, draggedTime(axis().timeAt(point.x()), 0, event->modifiers()));
}

void KeyView::wheelEvent(QWheelEvent* event) {
    if (press_)
        return; // A drag is measured in the view that it began in.
    if (event->position().x() < TimeAxis::gutter)
        list_.scrollTo(list_.scroll() - event->angleDelta().y() / 120.0 * 2 * TrackList::rowHeight);
    else
        TimeRow::wheelEvent(event);
}

std::function<void()> KeyView::commandFor(const QKeyEvent& event) {
    if (press_)
        return [this, cancels = event.key() == Qt::Key_Escape] {
            if (cancels)
                finishDrag(false);
        };
    // Even with no key selected: one Delete too many must not go on to delete the node.
    if (keymap().matches("edit.cut", event))
        return [this] { editing_.cut(); };
    if (keymap().matches("edit.copy", event))
        return [this] { editing_.copy(); };
    if (keymap().matches("edit.paste", event))
        return [this] { editing_.paste(); };
    if (keymap().matches("edit.delete", event) || event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace)
        return [this] { editing_.remove(); };
    if (keymap().matches("edit.duplicate", event))
        return [this] { editing_.duplicate(); };
    if (keymap().matches("edit.select_all", event))
        return [this] { editing_.select(allKeys()); };
    if (keymap().matches("view.frame_selection", event))
        return [this] { showAll(); };
    return {};
}

void KeyView::keyPressEvent(QKeyEvent* event) {
    if (const auto command = commandFor(*event))
        command();
    else
        TimeRow::keyPressEvent(event);
}

void KeyView::contextMenuEvent(QContextMenuEvent* event) {
    if (std::exchange(pressCancelledDrag_, false))
        return;
    finishDrag(false);
    if (event->x() >= TimeAxis::gutter)
        if (const auto keys = keysAt(event->pos()); !keys.empty() && !editing_.isSelected(keys.front()))
            editing_.select(keys);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addKeyCommands(*menu, editing_, scene());
    menu->addSeparator();
    menu->addAction(tr("Select all\t") + shortcutText("edit.select_all"), this, [this] { editing_.select(allKeys()); });
    menu->addAction(tr("Show all\t") + shortcutText("view.frame_selection"), this, [this] { showAll(); });
    menu->popup(event->globalPos());
}

void KeyView::hideEvent(QHideEvent* /*event*/) {
    finishDrag(false);
}

} // namespace orrery
