#pragma once

#include "viewer/hierarchy/hierarchy_model.h"

#include <QStyledItemDelegate>

namespace orrery {

/// Draws a row: an icon in its world's colour, the name, badges, and the switches that lock and hide it.
class RowDelegate : public QStyledItemDelegate {
public:
    RowDelegate(Workspace& workspace, const HierarchyModel& model) : workspace_(workspace), model_(model) {}

    /// The flag whose switch is at that point of a row, or null.
    static const Attribute<bool>* switchAt(const QRect& row, const QPoint& point);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;

private:
    Workspace& workspace_;
    const HierarchyModel& model_;
};

} // namespace orrery
