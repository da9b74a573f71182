#include "viewer/hierarchy/row_delegate.h"

#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QPainter>

namespace orrery {
namespace {

constexpr int rowHeight = 22;
constexpr int slotWidth = 20;

QRect iconBox(int left, const QRect& row, int size = 16) {
    return {left, row.top() + (row.height() - size) / 2, size, size};
}

/// Counting from the right edge.
QRect switchBox(const QRect& row, int slot) {
    return iconBox(row.right() - (slot + 1) * slotWidth, row, 14);
}

void paintSection(QPainter& painter, const QStyleOptionViewItem& option, const QString& title) {
    QFont font = option.font;
    font.setWeight(QFont::DemiBold);
    painter.setFont(font);
    painter.setPen(theme().dimText);
    painter.drawText(option.rect.adjusted(2, 0, 0, 0), Qt::AlignVCenter, title);
}

/// Returns where the next badge starts.
int paintBadge(QPainter& painter, int left, const QRect& row, const QString& text) {
    const QRect pill(left, row.center().y() - 7, painter.fontMetrics().horizontalAdvance(text) + 10, 16);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(theme().accent, 0.2));
    painter.drawRoundedRect(pill, 8, 8);
    painter.setPen(theme().accent);
    painter.drawText(pill, Qt::AlignCenter, text);
    return pill.right() + 4;
}

} // namespace

const Attribute<bool>* RowDelegate::switchAt(const QRect& row, const QPoint& point) {
    const int slot = (row.right() - 3 - point.x()) / slotWidth;
    if (slot > 1)
        return nullptr;
    return slot == 0 ? &attr::visible : &attr::locked;
}

std::optional<RowDelegate::Look> RowDelegate::lookOf(const QModelIndex& index) const {
    const Node* node = model_.nodeOf(index);
    const std::size_t occurrence = workspace_.occurrences().find(HierarchyModel::pathOf(index));
    if (!node || occurrence == noIndex)
        return std::nullopt;
    const auto moment = workspace_.moment();
    const bool isPhysical = node->collides() || node->isPhysicsRoot();
    const bool isAssembly = node->type == NodeType::Mob && !node->hasShape() && !node->children.empty() &&
                            workspace_.scene().node(node->children.front()).get(attr::component);
    return Look{.occurrence = occurrence,
                .name = toQt(node->name),
                .iconName = isAssembly ? "components" : iconNameOf(*node),
                .iconColor = isPhysical ? theme().world(moment->playback->worldOf(occurrence)) : theme().dimText,
                .parents = workspace_.scene().parentsOf(node->id).size(),
                .isVisible = valueAt(*node, attr::visible, moment->tableau.time),
                .isFaint =
                    !moment->tableau.appearances[occurrence].visible || !workspace_.occurrences().isChosen(occurrence),
                .isLocked = node->get(attr::locked),
                .isKeyed = !node->tracks.empty(),
                .isComponent = node->get(attr::component),
                .isMatch = model_.matchesFilter(*node)};
}

void RowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const std::optional<Look> look = lookOf(index);
    const QRect& row = option.rect;
    painter->save();
    if (!look) {
        paintSection(*painter, option, index.data().toString());
        return painter->restore();
    }
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(row, option.palette.highlight());

    const bool isHovered = option.state.testFlag(QStyle::State_MouseOver);
    if (isHovered || !look->isVisible)
        icon(look->isVisible ? "eye" : "eye_closed", theme().dimText).paint(painter, switchBox(row, 0));
    if (isHovered || look->isLocked)
        icon(look->isLocked ? "lock" : "unlocked", theme().dimText).paint(painter, switchBox(row, 1));

    painter->setOpacity(look->isFaint ? 0.45 : 1);
    icon(look->iconName, look->iconColor).paint(painter, iconBox(row.left() + 2, row));

    const int reserved = (look->parents > 1 ? 32 : 0) + (look->isKeyed ? 16 : 0) +
                         (isHovered || look->isLocked || !look->isVisible ? 2 * slotWidth : 0);
    const QRect label = row.adjusted(24, 0, -reserved - 4, 0);
    QFont font = option.font;
    font.setItalic(look->isComponent);
    painter->setFont(font);
    painter->setPen(look->isMatch ? theme().selected : theme().text);
    const QString name = painter->fontMetrics().elidedText(look->name, Qt::ElideRight, label.width());
    painter->drawText(label, Qt::AlignVCenter | Qt::TextSingleLine, name);

    int left = label.left() + painter->fontMetrics().horizontalAdvance(name) + 6;
    painter->setFont(option.font);
    if (look->parents > 1)
        left = paintBadge(*painter, left, row, QString("×%1").arg(look->parents));
    // The engine gives way to the name.
    const QString engine = option.fontMetrics.elidedText(toQt(model_.nodeOf(index)->get(attr::captureEngine)),
                                                         Qt::ElideRight, label.right() - left - 10);
    if (engine.size() > 1)
        left = paintBadge(*painter, left, row, engine);
    if (look->isKeyed)
        icon("key_filled", theme().keyed).paint(painter, iconBox(left, row, 12));
    painter->restore();
}

QSize RowDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const {
    return {120, rowHeight};
}

void RowDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                       const QModelIndex& /*index*/) const {
    editor->setGeometry(option.rect.adjusted(19, 0, -2, 0));
}

} // namespace orrery
