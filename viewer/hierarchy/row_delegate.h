#pragma once

#include "viewer/hierarchy/hierarchy_model.h"

#include <QStyledItemDelegate>

#include <optional>

namespace orrery {

/// Draws a row: an icon in its world's colour, the name, badges, and the switches that lock and hide it.
class RowDelegate : public QStyledItemDelegate {
public:
    /// All that a node's row shows of the scene at the playhead.
    struct Look {
        std::size_t occurrence = 0;
        QString name;
        std::string_view iconName;
        QColor iconColor;
        std::size_t parents = 0;
        bool isVisible = true;
        bool isFaint = false;
        bool isLocked = false;
        bool isKeyed = false;
        bool isComponent = false;
        bool isMatch = false;

        bool operator==(const Look&) const = default;
    };

    RowDelegate(Workspace& workspace, const HierarchyModel& model) : workspace_(workspace), model_(model) {}

    /// Nothing for a section.
    std::optional<Look> lookOf(const QModelIndex& index) const;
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
