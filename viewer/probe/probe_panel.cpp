#include "viewer/probe/probe_panel.h"

#include "engine/core/text.h"
#include "engine/scene/paths.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QScrollArea>

namespace orrery {
namespace {

constexpr std::size_t mostSkippedListed = 20;

QString colored(const QString& text, const QColor& color) {
    return QString("<span style='color: %1'>%2</span>").arg(color.name(), text.toHtmlEscaped());
}

QString row(const QString& heading, const QString& markup) {
    return "<tr><td width=66>" + colored(heading, theme().dimText) + "</td><td>" + markup + "</td></tr>";
}

} // namespace

ProbePanel::ProbePanel(Workspace& workspace, Probe& probe) : workspace_(workspace), probe_(probe), text_(new QLabel) {
    text_->setObjectName("report");
    text_->setTextFormat(Qt::RichText);
    text_->setWordWrap(true);
    text_->setAlignment(Qt::AlignTop);
    text_->setContentsMargins(8, 0, 8, 4);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::LinksAccessibleByMouse);
    auto* scroller = new QScrollArea;
    scroller->setWidget(text_);
    scroller->setWidgetResizable(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(scroller);

    connect(&probe, &Probe::changed, this, &ProbePanel::refresh);
    connect(text_, &QLabel::linkActivated, this, [this](const QString& occurrence) {
        const Path path = workspace_.occurrences().pathOf(occurrence.toULongLong());
        workspace_.selection().set({hierarchy::rowFor(workspace_.scene(), path, workspace_.components())});
    });
    refresh();
}

void ProbePanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        refresh();
}

void ProbePanel::refresh() {
    text_->setText(report());
}

QString ProbePanel::report() const {
    if (!probe_.ray())
        return colored("Press P, then click in the viewport to cast a physics ray at the playhead.", theme().dimText);
    const Result<QueryResult>& result = probe_.result();
    if (!result)
        return colored(toSentence(result.error().message), theme().keyed);

    const Playback& playback = *workspace_.playback();
    const auto link = [&](std::size_t occurrence) {
        const std::string path = formatPath(playback.scene(), playback.occurrences().pathOf(occurrence));
        return QString("<a href='%1' style='text-decoration: none'>").arg(occurrence) +
               colored(toQt(path), theme().accent) + "</a>";
    };
    QString rows;
    for (const Hit& hit : result->hits)
        rows += row("Hit", link(hit.occurrence)) +
                row("World", colored(toQt(playback.nameOf(hit.world)), theme().world(hit.world))) +
                row("Distance", toQt(formatNumber(hit.distance, 3)) + " m") +
                row("Point", toQt(formatVector(hit.point, 3))) + row("Normal", toQt(formatVector(hit.normal, 3)));
    if (result->hits.empty())
        rows += row("Missed", colored(result->skipped.empty() ? "Nothing lies along the ray." : "No collider was hit.",
                                      theme().error));
    for (const Skipped& skipped : std::span(result->skipped).first(std::min(result->skipped.size(), mostSkippedListed)))
        rows += row("Skipped", link(skipped.occurrence) + ": " + toQt(explain(skipped.reason)));
    return "<table cellspacing=0 cellpadding=2>" + rows + "</table>";
}

} // namespace orrery
