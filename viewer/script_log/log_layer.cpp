#include "viewer/script_log/log_layer.h"

#include "viewer/probe/query_drawing.h"
#include "viewer/qt_text.h"
#include "viewer/script_log/log_report.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"

#include <QPainter>

namespace orrery {
namespace {

constexpr std::size_t mostQueries = 128;
constexpr std::size_t mostLines = 24;
constexpr std::size_t mostLinesOfANode = 3;
constexpr double secondsOfALine = 1;
constexpr int widestLine = 280;

bool isHidden(const Picture& picture, const LogRow& row) {
    return picture.onlyWorld != noIndex && picture.onlyWorld != row.world;
}

/// The one in focus, or in another step the first from its line of source.
std::optional<LogRow> emphasisedAmong(const std::vector<LogRow>& rows, const std::optional<LogRow>& focus) {
    if (!focus || std::ranges::find(rows, *focus) != rows.end())
        return focus;
    const auto found = std::ranges::find_if(
        rows, [&](const LogRow& row) { return row.node == focus->node && row.line == focus->line; });
    return found == rows.end() ? std::nullopt : std::optional(*found);
}

void paintQuery(QPainter& painter, const Picture& picture, const LogRow& row, bool isEmphasised) {
    const auto [query, result] = placedQueryOf(*picture.moment, row);
    const auto course = courseOf(query);
    if (!course)
        return;
    const QueryDrawing drawing(painter, picture, query, *course, result);
    if (isEmphasised)
        drawing.drawInFull(row.node);
    else
        drawing.drawInBrief();
}

/// A node's lines are stacked above it and to its right, the latest lowest.
void paintLines(QPainter& painter, const Picture& picture, double time) {
    const Playback& playback = *picture.moment->playback;
    const View& view = picture.view;
    std::map<std::size_t, int> stacked; // By node.
    for (const LogRow& row : printsBefore(playback, time, secondsOfALine, mostLinesOfANode, mostLines)) {
        const auto pixel = view.project(picture.moment->snapshot.placements[row.node].pose.position);
        if (isHidden(picture, row) || !pixel || *pixel != clamp(*pixel, Vec2(0), view.size))
            continue;
        const QString text = painter.fontMetrics().elidedText(summaryOf(playback, row), Qt::ElideRight, widestLine);
        QRectF box = tagBox(text, Vec2(0));
        box.moveBottomLeft(toQt(round(*pixel) + Vec2(18, -18 - (box.height() + 2) * stacked[row.node]++)));
        painter.setOpacity(std::min(3 * (1 - (time - row.time) / secondsOfALine), 1.0));
        drawTag(painter, keptInView(box, view), text, theme().text, theme().border);
    }
    painter.setOpacity(1);
}

} // namespace

LogLayer::LogLayer(LogFocus& focus) : focus_(focus) {
    connect(&focus, &LogFocus::changed, this, &ViewportLayer::repaintNeeded);
    // A step's log comes with the step after it, which the moment may not wait for.
    connect(&focus.workspace(), &Workspace::progressChanged, this, [this] {
        if (isShown_ && hasScripts(*focus_.workspace().playback()))
            emit repaintNeeded();
    });
}

void LogLayer::setShown(bool isShown) {
    isShown_ = isShown;
    emit repaintNeeded();
}

void LogLayer::paint(QPainter& painter, const Picture& picture) {
    if (!isShown_ || !hasScripts(*picture.moment->playback))
        return;
    const double time = picture.moment->snapshot.time.value_or(0);
    paintQueries(painter, picture, time);
    paintLines(painter, picture, time);
}

void LogLayer::paintQueries(QPainter& painter, const Picture& picture, double time) const {
    const Playback& playback = *picture.moment->playback;
    std::vector<LogRow> rows = queriesAt(playback, time);
    std::erase_if(rows, [&](const LogRow& row) { return isHidden(picture, row); });
    const std::size_t total = rows.size();
    const std::optional<LogRow> emphasised = emphasisedAmong(rows, focus_.row());
    const bool hasEmphasis = emphasised && std::erase(rows, *emphasised) > 0;

    if (total > mostQueries) {
        const std::vector<std::size_t> selected = scriptsWithin(playback, picture.outlined);
        std::ranges::stable_sort(rows, {}, [&](const LogRow& row) {
            return std::pair(!std::ranges::binary_search(selected, row.node), row.kind != LogRow::Kind::Miss);
        });
        rows.resize(mostQueries - (hasEmphasis ? 1 : 0));
    }
    for (const LogRow& row : rows)
        paintQuery(painter, picture, row, false);
    if (emphasised && hasEmphasis)
        paintQuery(painter, picture, *emphasised, true);
    if (total > mostQueries) {
        const QString text = QString("Showing %1 of %2 queries").arg(mostQueries).arg(total);
        drawTag(painter, keptInView(tagBox(text, {0, picture.view.size.y}), picture.view), text, theme().dimText);
    }
}

} // namespace orrery
