#include "viewer/contacts/contact_panel.h"

#include "engine/core/text.h"
#include "viewer/action_buttons.h"
#include "viewer/contacts/contact_words.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace orrery {
namespace {

constexpr int contactLine = 16;
constexpr int contactLines = 3;
constexpr int contactPadding = 4;

class ContactDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, option.palette.highlight());
        painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), faded(theme().border, 0.45));
        QRect box(option.rect.left() + 8, option.rect.top() + contactPadding, option.rect.width() - 16, contactLine);
        painter->setPen(theme().text);
        for (const QString& line : index.data().toString().split('\n')) {
            const QString right = line.section('\t', 1);
            const int room = box.width() - option.fontMetrics.horizontalAdvance(right) - 8;
            painter->drawText(box, Qt::AlignVCenter | Qt::AlignRight, right);
            painter->drawText(box, Qt::AlignVCenter,
                              option.fontMetrics.elidedText(line.section('\t', 0, 0), Qt::ElideMiddle, room));
            painter->setPen(theme().dimText);
            box.translate(0, contactLine);
        }
    }
};

QString textOfContact(const Occurrences& occurrences, const ContactFacts& contact, bool namesBody) {
    const auto nameOf = [&](std::size_t occurrence) { return toQt(occurrences[occurrence].node->name).simplified(); };
    return QString("%1\t%2\nFriction %3\t%4\nAt %5\t%6 mm deep")
        .arg(namesBody ? nameOf(contact.body) + " and " + nameOf(contact.partner) : nameOf(contact.partner),
             forceText(contact.force), toQt(formatNumber(contact.friction, 3)), gripText(contact),
             toQt(formatVector(contact.point, 3)), toQt(formatNumber(1000 * contact.depth, 2)));
}

} // namespace

ContactPanel::ContactPanel(ContactWatch& watch, std::initializer_list<QAction*> actions)
    : watch_(watch), rows_(new RowList(model_, contactLines * contactLine + 2 * contactPadding)),
      summary_(plainLabel({}, "dim")) {
    rows_->setObjectName("contacts");
    rows_->setAccessibleName("Contacts");
    rows_->setToolTip("Points are in the frame of the world's root, and forces along the normal. Double-click to "
                      "select the partner.");
    rows_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    rows_->setItemDelegate(new ContactDelegate(rows_));
    rows_->horizontalHeader()->hide();
    summary_->setObjectName("summary");
    summary_->setWordWrap(true);
    summary_->setMinimumWidth(1);
    summary_->setContentsMargins(8, 0, 8, 0);

    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(4, 4, 4, 0);
    buttons->setSpacing(2);
    for (QAction* action : actions)
        buttons->addWidget(actionButton(*action, Qt::ToolButtonTextBesideIcon));
    buttons->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(4);
    column->addLayout(buttons);
    column->addWidget(summary_);
    column->addWidget(rows_, 1);

    const auto rowAt = [this](const QModelIndex& index) {
        return watch_.rows().at(static_cast<std::size_t>(index.row()));
    };
    connect(&watch, &ContactWatch::changed, this, &ContactPanel::display);
    connect(rows_, &RowList::chosen, this, [this, rowAt](const QModelIndex& index) { watch_.choose(rowAt(index)); });
    connect(rows_, &RowList::doubleClicked, this, [this, rowAt](const QModelIndex& index) {
        watch_.workspace().selection().set({watch_.workspace().occurrences().pathOf(rowAt(index).partner)});
    });
}

ContactPanel::~ContactPanel() {
    delete rows_; // Before its model.
}

void ContactPanel::setInSight(bool isInSight) {
    isInSight_ = isInSight;
    watch_.setListed(isInSight);
}

void ContactPanel::display() {
    const std::span rows = isInSight_ ? std::span(watch_.rows()) : std::span<const ContactWatch::Row>();
    Workspace& workspace = watch_.workspace();
    const std::size_t current = workspace.occurrences().find(workspace.selection().current());
    const bool namesBodies =
        !watch_.pinned() && std::ranges::any_of(rows, [&](const ContactFacts& row) { return row.body != current; });
    QStringList texts;
    for (const ContactFacts& row : rows)
        texts << textOfContact(workspace.occurrences(), row, namesBodies);
    if (texts != model_.stringList())
        model_.setStringList(texts);
    if (!isInSight_)
        return;
    if (!rows.empty() && rows_->currentIndex().row() != watch_.chosenRow())
        rows_->follow(watch_.chosenRow());
    rows_->setEmptyText(emptyText());
    summary_->setText(summary());
}

QString ContactPanel::summary() const {
    QString text = watch_.count() == 0 ? "No contacts"
                                       : toQt(formatCount(watch_.count(), "point", "points")) + ", " +
                                             forceText(watch_.force()) + " in all";
    if (watch_.count() > watch_.rows().size())
        text += QString("; %1 are listed").arg(watch_.rows().size());
    if (!watch_.isCurrent())
        text = watch_.count() == 0 ? "Finding contacts…" : text + " (catching up)";
    const auto& pinned = watch_.pinned();
    return pinned ? toQt(watch_.nameOf(*pinned)) + ": " + text.replace(0, 1, text[0].toLower()) : text;
}

QString ContactPanel::emptyText() const {
    if (!watch_.isCurrent())
        return {};
    if (watch_.pinned())
        return "They are apart at this step.";
    return watch_.workspace().selection().isEmpty() ? "Select a body to list what touches it."
                                                    : "Nothing touches the selection at this step.";
}

} // namespace orrery
