#include "viewer/hierarchy/hierarchy_view.h"

#include "engine/scene/hierarchy/paths.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <utility>

namespace orrery {
namespace {

/// Qt's selection model slows down badly beyond this. The workspace still holds the whole selection.
constexpr qsizetype mostHighlightedRuns = 2000;
constexpr int rowsOpenAtFirst = 18;
constexpr int rowsOpenInSearch = 1000;

} // namespace

HierarchyView::HierarchyView(Workspace& workspace, HierarchyModel& model)
    : workspace_(workspace), model_(model), delegate_(workspace, model) {
    setModel(&model);
    setItemDelegate(&delegate_);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked);
    setExpandsOnDoubleClick(false);
    setContextMenuPolicy(Qt::CustomContextMenu);
    viewport()->setAttribute(Qt::WA_Hover);
    openSections();

    connect(this, &QTreeView::expanded, this, [this](const QModelIndex& index) {
        if (isSearching_)
            return;
        expanded_.insert(expansionKey(index));
        reopen(index, 0, model_.rowCount(index) - 1);
    });
    connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& index) {
        if (!isSearching_)
            expanded_.erase(expansionKey(index));
    });
    connect(&model, &HierarchyModel::modelReset, this, &HierarchyView::openSections);
    connect(&model, &HierarchyModel::updated, this, [this] {
        for (const QPersistentModelIndex& row : std::exchange(inserted_, {}))
            if (row.isValid())
                reopen(row.parent(), row.row(), row.row());
        showSelection();
        viewport()->update();
    });
    connect(&workspace, &Workspace::sceneReplaced, this, [this] {
        expanded_.clear();
        collapseAll();
        expandWithinBudget(rowsOpenAtFirst);
    });
    connect(&workspace, &Workspace::momentChanged, this, &HierarchyView::repaintIfChanged);
    connect(&workspace.selection(), &Selection::changed, this, [this] {
        if (!isSyncing_)
            revealSelection();
    });
}

void HierarchyView::expandWithinBudget(int rows) {
    std::vector<QModelIndex> pending{{}};
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const QModelIndex parent = pending[next];
        const int count = model_.rowCount(parent);
        const bool isSection = !parent.parent().isValid();
        if (!isSection && (count == 0 || count > rows))
            continue;
        rows -= count;
        expand(parent);
        for (int row = 0; row < count && rows > 0; ++row)
            pending.push_back(model_.index(row, 0, parent));
    }
}

void HierarchyView::search(const QString& text) {
    isSearching_ = !text.isEmpty();
    model_.setFilter(text);
    if (isSearching_)
        expandWithinBudget(rowsOpenInSearch);
    else
        revealSelection();
}

void HierarchyView::revealSelection() {
    showSelection();
    const QModelIndex current = model_.indexOf(workspace_.selection().current());
    if (!workspace_.selection().isEmpty() && current.isValid())
        scrollTo(current); // This opens its ancestors.
}

/// Most edits, and most frames of a playing scene, change no row.
void HierarchyView::repaintIfChanged() {
    decltype(looks_) looks;
    for (QModelIndex row = isVisible() ? indexAt({0, 0}) : QModelIndex();
         row.isValid() && visualRect(row).top() < viewport()->height(); row = indexBelow(row))
        looks.push_back(delegate_.lookOf(row));
    if (std::exchange(looks_, looks) != looks)
        viewport()->update();
}

void HierarchyView::renameCurrent() {
    if (const QModelIndex row = model_.indexOf(workspace_.selection().current()); model_.nodeOf(row)) {
        scrollTo(row);
        edit(row);
    }
}

bool HierarchyView::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        // Left and Right step through time. With Ctrl they are no shortcut, and fold and unfold.
        if (isDragging_ || key == Qt::Key_Up || key == Qt::Key_Down)
            event->accept();
    }
    return QTreeView::event(event);
}

void HierarchyView::mousePressEvent(QMouseEvent* event) {
    dragged_.clear();
    if (clickSwitch(*event))
        return;
    const QModelIndex row = indexAt(event->pos());
    const Path path = HierarchyModel::pathOf(row);
    const Selection& selection = workspace_.selection();
    if (event->button() == Qt::LeftButton && !path.empty() && visualRect(row).contains(event->pos())) {
        dragged_ = selection.contains(path) ? selection.paths() : std::vector<Path>{path};
        pressedAt_ = event->pos();
    }
    QTreeView::mousePressEvent(event);
    if (!row.isValid() && event->modifiers() == Qt::NoModifier)
        workspace_.selection().set({});
}

void HierarchyView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!clickSwitch(*event))
        QTreeView::mouseDoubleClickEvent(event);
}

void HierarchyView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton)
        return QTreeView::mouseMoveEvent(event);
    isDragging_ |=
        !dragged_.empty() && (event->pos() - pressedAt_).manhattanLength() >= QApplication::startDragDistance();
    if (!isDragging_)
        return;
    workspace_.selection().set(dragged_);
    if (const int y = event->pos().y(); y < 8 || y > viewport()->height() - 8)
        verticalScrollBar()->triggerAction(y < 8 ? QScrollBar::SliderSingleStepSub : QScrollBar::SliderSingleStepAdd);
    target_ = targetAt(*event);
    const Qt::CursorShape allowed = target_ && target_->link ? Qt::DragLinkCursor : Qt::ClosedHandCursor;
    viewport()->setCursor(target_ ? allowed : Qt::ForbiddenCursor);
    viewport()->update();
}

void HierarchyView::mouseReleaseEvent(QMouseEvent* event) {
    const std::vector<Path> paths = dragged_;
    const bool wasDragging = isDragging_;
    endDrag();
    if (!wasDragging)
        QTreeView::mouseReleaseEvent(event);
    else if (const auto target = targetAt(*event))
        emit dropped(paths, target->parent, target->index, target->link);
}

void HierarchyView::keyPressEvent(QKeyEvent* event) {
    if (isDragging_ && event->key() == Qt::Key_Escape)
        endDrag();
    else if (!isDragging_)
        QTreeView::keyPressEvent(event);
}

void HierarchyView::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    if (target_) {
        painter.setPen(QPen(theme().accent, 2));
        painter.drawRoundedRect(QRectF(target_->mark).adjusted(1, 0, -2, 0), 3, 3);
    }
    if (isSearching_ && model_.firstMatch().empty()) {
        painter.setPen(theme().dimText);
        painter.drawText(viewport()->rect().adjusted(0, 90, 0, 0), Qt::AlignHCenter, "No name matches.");
    }
}

void HierarchyView::rowsInserted(const QModelIndex& parent, int first, int last) {
    QTreeView::rowsInserted(parent, first, last);
    for (int row = first; row <= last; ++row)
        if (const QModelIndex index = model_.index(row, 0, parent); expanded_.contains(expansionKey(index)))
            inserted_.emplace_back(index);
}

void HierarchyView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTreeView::selectionChanged(selected, deselected);
    if (isSyncing_ || model_.isUpdating())
        return;
    const QScopedValueRollback syncing(isSyncing_, true);
    std::vector<Path> paths;
    for (const QModelIndex& row : selectionModel()->selectedIndexes())
        paths.push_back(HierarchyModel::pathOf(row));
    std::ranges::stable_partition(paths, [&](const Path& path) { return workspace_.selection().contains(path); });
    workspace_.selection().set(std::move(paths));
}

bool HierarchyView::clickSwitch(const QMouseEvent& event) {
    const QModelIndex row = indexAt(event.pos());
    const Node* node = model_.nodeOf(row);
    const auto* flag = RowDelegate::switchAt(visualRect(row), event.pos());
    if (!node || !flag || event.button() != Qt::LeftButton)
        return false;
    emit switchClicked(HierarchyModel::pathOf(row), flag);
    return true;
}

std::optional<HierarchyView::DropTarget> HierarchyView::targetAt(const QMouseEvent& event) const {
    if (!viewport()->rect().contains(event.pos()))
        return std::nullopt;
    const bool link = event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    const QModelIndex row = indexAt(event.pos());
    const Path path = HierarchyModel::pathOf(row);
    if (path.empty())
        return DropTarget{{}, noIndex, visualRect(model_.sceneSection()), link};

    const QRect box = visualRect(row);
    const bool isAbove = event.pos().y() < box.top() + box.height() / 4;
    const bool isBelow =
        event.pos().y() > box.bottom() - box.height() / 4 && !(isExpanded(row) && model_.hasChildren(row));
    if (!isAbove && !isBelow)
        return DropTarget{path, noIndex, box, link};
    const Path parent = parentPath(path);
    const auto siblings = workspace_.scene().childrenAt(parent);
    const auto index = static_cast<std::size_t>(std::ranges::find(siblings, path.back()) - siblings.begin());
    return DropTarget{parent, index + isBelow, QRect(box.left(), isAbove ? box.top() : box.bottom(), box.width(), 1),
                      link};
}

void HierarchyView::endDrag() {
    dragged_.clear();
    target_.reset();
    isDragging_ = false;
    viewport()->unsetCursor();
    viewport()->update();
}

/// A path without shared nodes is known by its last node alone, so that the row stays open when it is moved.
Path HierarchyView::expansionKey(const QModelIndex& index) const {
    const Path path = HierarchyModel::pathOf(index);
    const bool isShared = std::ranges::any_of(path, [&](NodeId id) { return workspace_.scene().isShared(id); });
    return isShared || path.empty() ? path : Path{path.back()};
}

void HierarchyView::openSections() {
    for (int section = 0; section < model_.rowCount({}); ++section)
        expand(model_.index(section, 0, {}));
}

void HierarchyView::reopen(const QModelIndex& parent, int first, int last) {
    for (int row = first; row <= last; ++row)
        if (const QModelIndex index = model_.index(row, 0, parent); expanded_.contains(expansionKey(index)))
            expand(index);
}

void HierarchyView::showSelection() {
    const QScopedValueRollback syncing(isSyncing_, true);
    const QItemSelection rows = model_.rowsOf(workspace_.selection(), mostHighlightedRuns);
    setAutoScroll(false);
    if (const QModelIndex current = model_.indexOf(workspace_.selection().current());
        current.isValid() && !rows.isEmpty())
        selectionModel()->setCurrentIndex(current, QItemSelectionModel::NoUpdate);
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    setAutoScroll(true);
}

} // namespace orrery
