#include "viewer/why/why_panel.h"

#include "viewer/action_buttons.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/why/chain_layer.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QToolButton>

namespace orrery {
namespace {

constexpr int linkRole = Qt::UserRole;
constexpr int iconSide = 18;

QListWidgetItem& addRow(QListWidget& list, const QString& text) {
    auto* item = new QListWidgetItem(text, &list);
    item->setFlags(Qt::ItemIsEnabled);
    item->setData(linkRole, -1);
    return *item;
}

void addHeading(QListWidget& list, const QString& text) {
    QFont bold = list.font();
    bold.setWeight(QFont::DemiBold);
    QListWidgetItem& item = addRow(list, text);
    item.setFont(bold);
    item.setTextAlignment(Qt::AlignBottom);
    item.setSizeHint({0, list.count() == 1 ? 20 : 28});
}

QIcon badgeIcon(int link, double pixelRatio) {
    QPixmap pixmap(QSize(iconSide, iconSide) * pixelRatio);
    pixmap.setDevicePixelRatio(pixelRatio);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    drawLinkBadge(painter, QPointF(iconSide, iconSide) / 2, link, false);
    painter.end();
    QIcon badge(pixmap);
    badge.addPixmap(pixmap, QIcon::Selected);
    return badge;
}

const Explanation::Link* scriptLinkOf(const Inquiry& inquiry) {
    const Explanation* explanation = inquiry.explanation();
    const bool isScript = explanation && !explanation->links.empty() && nameOf(explanation->cause.kind) == "script";
    return isScript ? &explanation->links.front() : nullptr;
}

} // namespace

WhyPanel::WhyPanel(Inquiry& inquiry, QAction& ask)
    : inquiry_(inquiry), headline_(plainLabel()), list_(new QListWidget),
      script_(linkButton({}, "Open the script there")), again_(linkButton("Ask Again", "About the same body and time")),
      clear_(linkButton("Clear", "Take the chain out of the viewport and the timeline")) {
    headline_->setObjectName("whyHeadline");
    headline_->setWordWrap(true);
    headline_->setContentsMargins(8, 6, 8, 2);
    headline_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    list_->setObjectName("whyChain");
    list_->setAccessibleName("Chain of causes");
    list_->setWordWrap(true);
    list_->setTextElideMode(Qt::ElideNone);
    list_->setSpacing(2);
    list_->setIconSize({iconSide, iconSide});
    list_->setResizeMode(QListView::Adjust);
    list_->setFocusPolicy(Qt::ClickFocus);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    script_->setObjectName("whyScript");
    again_->setObjectName("whyAgain");
    clear_->setObjectName("whyClear");

    auto* links = new QHBoxLayout;
    links->setContentsMargins(4, 0, 4, 4);
    for (QToolButton* button : {script_, again_, actionLink(ask)})
        links->addWidget(button);
    links->addStretch();
    links->addWidget(clear_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(4);
    column->addWidget(headline_);
    column->addWidget(list_, 1);
    column->addLayout(links);

    const auto choose = [this](const QListWidgetItem* item) {
        if (item && item->data(linkRole).toInt() >= 0)
            inquiry_.choose(item->data(linkRole).toInt());
    };
    connect(list_, &QListWidget::itemClicked, this, choose);
    connect(list_, &QListWidget::currentItemChanged, this, choose);
    connect(&inquiry, &Inquiry::linkChosen, this, [this](int link) {
        const QSignalBlocker quiet(list_);
        list_->setCurrentRow(link + (link == 0 ? 1 : 2)); // After the headings.
    });
    connect(script_, &QToolButton::clicked, this, [this] {
        if (const Explanation::Link* link = scriptLinkOf(inquiry_))
            emit inquiry_.workspace().scriptRequested(Path(link->from.path), link->line);
    });
    connect(again_, &QToolButton::clicked, &inquiry, &Inquiry::askAgain);
    connect(clear_, &QToolButton::clicked, &inquiry, &Inquiry::dismiss);
    connect(&inquiry, &Inquiry::changed, this, &WhyPanel::refresh);
    refresh();
}

QString WhyPanel::headline() const {
    using enum Inquiry::Phase;
    if (const Explanation* explanation = inquiry_.explanation())
        return toSentence(explanation->state);
    switch (inquiry_.phase()) {
    case Tracing: return "Tracing the motion back…";
    case Cancelled: return "Cancelled.";
    case Outdated: return "An edit has changed that world since you asked.";
    case Refused: return toSentence(inquiry_.refusal());
    case Unasked:
    case Testing:
    case Answered: break;
    }
    return "Select a body and go to a time at which it moves, to trace that back to its first cause. "
           "Or click Why? on a row of Problems.";
}

void WhyPanel::refresh() {
    using enum Inquiry::Phase;
    const QSignalBlocker quiet(list_);
    const Explanation* explanation = inquiry_.explanation();
    headline_->setText(headline());
    setTone(*headline_, explanation ? "" : "dim");
    list_->clear();
    if (explanation && !explanation->links.empty()) {
        addLinks(*explanation);
        addTrials();
    }
    const Explanation::Link* script = scriptLinkOf(inquiry_);
    script_->setText(script && script->line > 0 ? QString("Show Line %1").arg(script->line) : "Show Script");
    script_->setVisible(script != nullptr);
    again_->setVisible(inquiry_.phase() == Cancelled || inquiry_.phase() == Outdated);
    clear_->setVisible(inquiry_.phase() != Unasked);
}

void WhyPanel::addLinks(const Explanation& explanation) {
    for (int index = 0; const Explanation::Link& link : explanation.links) {
        if (index < 2)
            addHeading(*list_, index == 0 ? "First cause" : "Then");
        QListWidgetItem& item = addRow(*list_, toSentence(link.briefText) + '\n' + toQt(periodOf(link)));
        item.setIcon(badgeIcon(index, devicePixelRatioF()));
        item.setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        item.setToolTip(plainTip(toSentence(link.text)));
        item.setData(linkRole, index);
        if (index++ == inquiry_.currentLink())
            list_->setCurrentItem(&item);
    }
}

void WhyPanel::addTrials() {
    using enum Inquiry::Phase;
    const std::span trials = inquiry_.trials();
    if (trials.empty()) {
        const Inquiry::Phase phase = inquiry_.phase();
        addHeading(*list_, phase == Testing ? "Testing…" : "Not tested");
        if (phase != Testing)
            addRow(*list_, phase == Cancelled ? "That was cancelled." : toSentence(whyCapturesHaveNoTrials));
    }
    for (const Trial& trial : trials) {
        if (const std::string_view verdict = verdictBefore(trial, trials); !verdict.empty())
            addHeading(*list_, toQt(verdict));
        const bool passes = trial.passes() == true;
        addRow(*list_, toSentence(trial.title + ", " + trial.text))
            .setIcon(icon(passes ? "passed" : "warning", passes ? theme().simulated : theme().keyed));
    }
}

} // namespace orrery
