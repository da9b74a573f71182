#include "viewer/notices.h"

#include "viewer/icons.h"
#include "viewer/theme.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QEvent>
#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>

#include <algorithm>

namespace orrery {
namespace {

constexpr int margin = 10;
constexpr int widest = 620;
constexpr int barSteps = 1000;
constexpr std::chrono::seconds fadeAfter{6};

QIcon iconFor(Notice::Kind kind) {
    if (kind == Notice::Kind::Information)
        return icon("info", theme().accent);
    return icon("warning", kind == Notice::Kind::Error ? theme().error : theme().keyed);
}

QLayout* withProgress(QLabel* text) {
    QLabel* activity = plainLabel({}, "dim");
    activity->setObjectName("activity");
    auto* bar = new QProgressBar;
    bar->setRange(0, barSteps);
    bar->setValue(0);
    bar->setTextVisible(false);
    auto* grid = new QGridLayout;
    grid->setContentsMargins(0, 0, 6, 2);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(0, 1);
    grid->addWidget(text, 0, 0);
    grid->addWidget(activity, 0, 1);
    grid->addWidget(bar, 1, 0, 1, 2);
    return grid;
}

} // namespace

Notices::Notices(QWidget* parent) : QWidget(parent), layout_(new QVBoxLayout(this)) {
    layout_->setContentsMargins(0, 0, 0, 0);
    setAttribute(Qt::WA_NoMousePropagation);
    parent->installEventFilter(this);
    hide();
}

void Notices::post(const QString& topic, const Notice& notice) {
    withdraw(topic);
    auto* card = cards_[topic] = new QFrame(this);
    card->setObjectName("notice");
    auto* row = new QHBoxLayout(card);
    row->setContentsMargins(10, 6, 6, 6);

    auto* symbol = new QLabel;
    symbol->setPixmap(iconFor(notice.kind).pixmap(QSize(16, 16), devicePixelRatioF()));
    row->addWidget(symbol);
    auto* text = new QLabel(notice.text);
    text->setObjectName("text");
    text->setTextFormat(Qt::PlainText);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text->setWordWrap(true);
    text->setMinimumWidth(1);
    if (notice.showsProgress)
        row->addLayout(withProgress(text), 1);
    else
        row->addWidget(text, 1);

    for (const Notice::Choice& choice : notice.choices) {
        auto* button = new QPushButton(choice.label);
        button->setFocusPolicy(Qt::TabFocus); // Otherwise the focus would fall into a field when the notice closes.
        connect(button, &QPushButton::clicked, this, [this, topic, choose = choice.choose] {
            withdraw(topic);
            choose();
        });
        row->addWidget(button);
    }
    auto* close = new QToolButton;
    close->setIcon(icon("close"));
    close->setToolTip("Dismiss");
    connect(close, &QToolButton::clicked, this, [this, topic] { withdraw(topic); });
    row->addWidget(close);
    close->setHidden(notice.showsProgress);
    if (notice.fades)
        QTimer::singleShot(fadeAfter, card, [this, topic] { withdraw(topic); });

    layout_->addWidget(card);
    card->show();
    place();
}

void Notices::withdraw(const QString& topic) {
    if (const auto card = cards_.extract(topic)) {
        layout_->removeWidget(card.mapped());
        card.mapped()->hide();
        card.mapped()->deleteLater();
        place();
    }
}

void Notices::setProgress(const QString& topic, double fraction, const QString& activity) {
    const auto card = cards_.find(topic);
    if (auto* bar = card == cards_.end() ? nullptr : card->second->findChild<QProgressBar*>()) {
        bar->setValue(qRound(std::clamp(fraction, 0.0, 1.0) * barSteps));
        card->second->findChild<QLabel*>("activity")->setText(activity);
        place();
    }
}

QString Notices::textOf(const QString& topic) const {
    const auto card = cards_.find(topic);
    return card == cards_.end() ? QString() : card->second->findChild<QLabel*>("text")->text();
}

bool Notices::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

void Notices::place() {
    setVisible(!cards_.empty());
    const QSize room = parentWidget()->size();
    const int width = std::min(widest, room.width() - 2 * margin);
    const int height = std::min(layout_->totalHeightForWidth(width), room.height() - 2 * margin);
    setGeometry((room.width() - width) / 2, room.height() - height - margin, width, height);
    raise();
}

} // namespace orrery
