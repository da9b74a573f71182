#include "viewer/analysis/row_list.h"

#include "viewer/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace orrery {

RowList::RowList(QAbstractItemModel& model, int rowHeight) {
    setModel(&model);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setFocusPolicy(Qt::ClickFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(rowHeight);
    verticalHeader()->setDefaultSectionSize(rowHeight);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setHighlightSections(false);
    connect(this, &QTableView::clicked, this, &RowList::chosen);
}

void RowList::setEmptyText(const QString& text) {
    emptyText_ = text;
    viewport()->update();
}

void RowList::follow(int row) {
    const QModelIndex index = model()->index(row, 0);
    const bool isInSight = viewport()->rect().contains(visualRect(index));
    setCurrentIndex(index);
    if (!isInSight)
        scrollTo(index, PositionAtCenter);
}

void RowList::paintEvent(QPaintEvent* event) {
    if (model()->rowCount() > 0)
        return QTableView::paintEvent(event);
    QPainter painter(viewport());
    painter.setPen(theme().dimText);
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, emptyText_);
}

void RowList::keyPressEvent(QKeyEvent* event) {
    const QModelIndex before = currentIndex();
    QTableView::keyPressEvent(event);
    if (currentIndex().isValid() && (currentIndex() != before || event->key() == Qt::Key_Return))
        emit chosen(currentIndex());
}

void jumpTo(Workspace& workspace, double time) {
    workspace.playhead().setPlaying(false);
    workspace.playhead().seek(time);
}

} // namespace orrery
