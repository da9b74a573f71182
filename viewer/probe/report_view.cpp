#include "viewer/probe/report_view.h"

#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>

namespace orrery {
namespace {

constexpr int margin = 8;
constexpr int bulletWidth = 16;

QLabel* paragraph(const char* name, const char* tone) {
    QLabel* label = plainLabel({}, tone);
    label->setObjectName(name);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // A long name is cut off rather than widen the panel.
    return label;
}

void showText(QLabel& label, const QString& text) {
    label.setText(text);
    label.setVisible(!text.isEmpty());
}

} // namespace

ReportRowView::ReportRowView()
    : path_(new ElidedLabel), distance_(plainLabel()), detail_(paragraph("detail", "dim")),
      warning_(paragraph("warning", "keyed")), cure_(linkButton({}, {})) {
    setAttribute(Qt::WA_Hover);
    setToolTip("Click to select it, or double-click to inspect it");
    cure_->setObjectName("cure");
    cure_->setProperty("tight", true);
    cure_->setCursor(Qt::PointingHandCursor);
    cure_->setMinimumWidth(1);
    auto* title = new QHBoxLayout;
    title->setSpacing(margin);
    title->addWidget(path_, 1);
    title->addWidget(distance_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(margin + bulletWidth, 4, margin, 4);
    column->setSpacing(1);
    column->addLayout(title);
    column->addWidget(detail_);
    column->addWidget(warning_);
    column->addWidget(cure_, 0, Qt::AlignLeft);
    connect(cure_, &QToolButton::clicked, this, &ReportRowView::cureChosen);
}

void ReportRowView::display(const ReportRow& row, bool isSelected) {
    row_ = row;
    isSelected_ = isSelected;
    const char* tone = row.kind == ReportRow::Kind::Skipped ? "dim" : "";
    setTone(*path_, tone);
    setTone(*distance_, tone);
    path_->setFullText(row.path);
    distance_->setText(row.distance);
    showText(*detail_, row.detail);
    showText(*warning_, row.warning);
    cure_->setText(row.cure ? QString(row.cure->label).replace('&', "&&") : QString());
    cure_->setVisible(row.cure.has_value());
    update();
}

void ReportRowView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (isSelected_ || underMouse())
        painter.fillRect(rect(), isSelected_ ? faded(theme().accent, 0.2) : faded(theme().text, 0.06));
    const Vec2 bullet(margin + 5, path_->geometry().center().y() + 1);
    painter.setPen(QPen(theme().dimText, 1.4));
    switch (row_.kind) {
    case ReportRow::Kind::Hit: drawDot(painter, bullet, 4, theme().simulated); break;
    case ReportRow::Kind::Skipped:
    case ReportRow::Kind::Near: painter.drawEllipse(toQt(bullet), 3.5, 3.5); break;
    case ReportRow::Kind::Surface: painter.drawRect(QRectF(toQt(bullet - 3.0), QSizeF(6, 6))); break;
    }
}

void ReportRowView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        emit clicked();
}

void ReportRowView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        emit doubleClicked();
}

ReportView::ReportView(Workspace& workspace)
    : workspace_(workspace), headline_(paragraph("headline", "")), explanation_(paragraph("explanation", "")) {
    QFont large = font();
    large.setPixelSize(15);
    large.setWeight(QFont::DemiBold);
    headline_->setFont(large);
    headline_->setContentsMargins(margin, margin, margin, 2);
    explanation_->setContentsMargins(margin, 0, margin, 2);

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, margin);
    column->setSpacing(0);
    column->addWidget(headline_);
    column->addWidget(explanation_);
    for (Section& section : sections_) {
        section = {plainLabel({}, "heading"), new QVBoxLayout};
        section.heading->setContentsMargins(margin, margin, margin, 2);
        column->addWidget(section.heading);
        column->addLayout(section.layout);
    }
    column->addStretch();
    setWidget(content);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    content->setBackgroundRole(QPalette::Base);
}

void ReportView::display(const Report& report) {
    constexpr std::array tones{"", "simulated", "error", "keyed"};
    constexpr std::array headings{"Hits", "Skipped", "Closest", "Surfaces under the click"};
    setTone(*headline_, tones[static_cast<std::size_t>(report.outcome)]);
    setTone(*explanation_, report.outcome == ProbeOutcome::Absent ? "dim" : "");
    headline_->setText(report.headline);
    showText(*explanation_, report.explanation);

    for (std::size_t kind = 0; kind < sections_.size(); ++kind) {
        Section& section = sections_[kind];
        std::size_t used = 0;
        for (const ReportRow& row : report.rows) {
            if (static_cast<std::size_t>(row.kind) != kind)
                continue;
            ReportRowView& view = viewAt(section, used++);
            view.display(row, workspace_.selection().contains(workspace_.occurrences().pathOf(row.occurrence)));
            view.show();
        }
        for (ReportRowView* spare : std::span(section.views).subspan(used))
            spare->hide();
        const std::size_t total = report.totals[kind];
        const QString cut = total > used ? QString(": the nearest %1 of %2").arg(used).arg(total) : QString();
        showText(*section.heading, used > 0 ? headings[kind] + cut : QString());
    }
}

ReportRowView& ReportView::viewAt(Section& section, std::size_t index) {
    if (index < section.views.size())
        return *section.views[index];
    auto* view = section.views.emplace_back(new ReportRowView);
    section.layout->addWidget(view);
    connect(view, &ReportRowView::clicked, this,
            [this, view] { selectOccurrence(workspace_, view->row().occurrence); });
    connect(view, &ReportRowView::doubleClicked, this, &ReportView::inspectionRequested);
    connect(view, &ReportRowView::cureChosen, this, [this, view] {
        if (const std::optional<Cure> cure = view->row().cure) // A copy, since curing replaces the row.
            emit cureChosen(*cure);
    });
    return *view;
}

} // namespace orrery
