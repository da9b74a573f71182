#pragma once

#include "viewer/hierarchy/row_delegate.h"

#include <QTreeView>

#include <set>

namespace orrery {

/// The tree of rows. It shares the workspace's selection, keeps rows open through edits, and reports drags of rows.
class HierarchyView : public QTreeView {
    Q_OBJECT
public:
    HierarchyView(Workspace& workspace, HierarchyModel& model);

    /// Shows the matches. The rows that were open come back with an empty text.
    void search(const QString& text);
    void renameCurrent();

signals:
    /// `index` counts all the parent's children; `noIndex` appends.
    void dropped(const std::vector<orrery::Path>& paths, const orrery::Path& parent, std::size_t index, bool link);
    void switchClicked(const orrery::Path& path, const orrery::AttributeInfo* flag);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void rowsInserted(const QModelIndex& parent, int first, int last) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    struct DropTarget {
        Path parent;
        std::size_t index = noIndex;
        QRect mark; // A row to drop into, or a line between two.
        bool link = false;
    };

    bool clickSwitch(const QMouseEvent& event);
    std::optional<DropTarget> targetAt(const QMouseEvent& event) const;
    void endDrag();
    Path expansionKey(const QModelIndex& index) const;
    void openSections();
    void reopen(const QModelIndex& parent, int first, int last);
    /// Breadth first, until that many rows show.
    void expandWithinBudget(int rows);
    void showSelection();
    void revealSelection();
    void repaintIfChanged();

    Workspace& workspace_;
    HierarchyModel& model_;
    RowDelegate delegate_;
    std::vector<std::optional<RowDelegate::Look>> looks_; // Of the rows that were in sight at the last moment.
    std::set<Path> expanded_;
    std::vector<QPersistentModelIndex> inserted_;
    std::vector<Path> dragged_;
    QPoint pressedAt_;
    std::optional<DropTarget> target_;
    bool isDragging_ = false;
    bool isSyncing_ = false;
    bool isSearching_ = false;
};

} // namespace orrery
