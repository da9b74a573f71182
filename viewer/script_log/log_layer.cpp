#include "viewer/script_log/log_layer.h"

#include "engine/capture/growth.h"
#include "engine/scene/attributes/settings.h"
#include "viewer/probe/query_drawing.h"
#include "viewer/qt_text.h"
#include "viewer/script_log/debug_drawings.h"
#include "viewer/script_log/log_report.h"
#include "viewer/script_log/script_moves.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/overlay_choice.h"

#include <QPainter>

namespace orrery {
namespace {

constexpr std::size_t mostQueries = 128;
constexpr std::size_t mostLines = 24;
constexpr std::size_t mostLinesOfANode = 3;
constexpr std::size_t mostTags = 8;
constexpr std::chrono::milliseconds readingPerPaint{12};
constexpr int widestLine = 280;

bool isHidden(const Picture& picture, const LogRow& row) {
    return picture.onlyWorld != noIndex && picture.onlyWorld != row.world;
}

/// The one in focus, or in another step the first from its line of source with its tag.
std::optional<LogRow> emphasisedAmong(const std::vector<LogRow>& rows, const std::optional<LogRow>& focus) {
    if (!focus || std::ranges::find(rows, *focus) != rows.end())
        return focus;
    const auto found = std::ranges::find_if(rows, [&](const LogRow& row) {
        return row.node == focus->node && row.line == focus->line && focus->isQuery() && row.text() == focus->text();
    });
    return found == rows.end() ? std::nullopt : std::optional(*found);
}

/// Those of the selected scripts, if there are any. Hits and misses each get half the room, spread evenly.
std::vector<LogRow> thinnedOut(std::vector<LogRow> rows, std::span<const std::size_t> selected, std::size_t room) {
    const auto isSelected = [&](const LogRow& row) { return std::ranges::binary_search(selected, row.node); };
    if (std::ranges::any_of(rows, isSelected))
        std::erase_if(rows, std::not_fn(isSelected));
    const auto misses =
        std::ranges::stable_partition(rows, [](const LogRow& row) { return row.kind == LogRow::Kind::Hit; });
    std::vector<LogRow> kept;
    const auto keep = [&](std::span<const LogRow> group, std::size_t most) {
        const std::size_t count = std::min(group.size(), most);
        for (std::size_t index = 0; index < count; ++index)
            kept.push_back(group[index * group.size() / count]);
    };
    keep({rows.begin(), misses.begin()}, room - std::min(misses.size(), room / 2));
    keep({misses.begin(), misses.end()}, room - kept.size());
    return kept;
}

void paintNote(QPainter& painter, const View& view, const QString& text) {
    drawTag(painter, keptInView(tagBox(text, {0, view.size.y}), view), text, theme().dimText);
}

void paintQuery(QPainter& painter, const Picture& picture, const LogRow& row, bool isEmphasised, bool showsTag) {
    const auto [query, result] = placedQueryOf(*picture.moment, row);
    const auto course = courseOf(query);
    if (!course)
        return;
    const QueryDrawing drawing(painter, picture, query, *course, result);
    if (isEmphasised)
        drawing.drawInFull(row.node, tagOf(row));
    else
        drawing.drawInBrief(showsTag ? tagOf(row) : QString());
}

/// A node's lines are stacked above it and to its right, the latest lowest. A program's own go in the corner.
void paintLines(QPainter& painter, const Picture& picture, const RecentSteps& recent, double time) {
    const Playback& playback = *picture.moment->playback;
    const View& view = picture.view;
    std::map<std::size_t, int> stacked; // By node.
    for (const LogRow& row : recent.prints(playback, mostLinesOfANode, mostLines)) {
        const PlayedWorld& world = playback.worlds[row.world];
        const bool isInCorner = world.def->isCaptured() && row.node == world.root;
        const auto pixel = isInCorner ? Vec2(0, view.size.y - 12)
                                      : view.project(picture.moment->tableau.placements[row.node].pose.position);
        if (isHidden(picture, row) || !pixel || *pixel != clamp(*pixel, Vec2(0), view.size))
            continue;
        const QString text = painter.fontMetrics().elidedText(summaryOf(playback, row), Qt::ElideRight, widestLine);
        QRectF box = tagBox(text, Vec2(0));
        box.moveBottomLeft(
            toQt(round(*pixel) + Vec2(18, -18 - (box.height() + 2) * stacked[isInCorner ? noIndex : row.node]++)));
        painter.setOpacity(std::clamp(3 * (1 - (time - row.time) / LogLayer::recentSeconds), 0.0, 1.0));
        drawTag(painter, keptInView(box, view), text, theme().text, theme().border);
    }
    painter.setOpacity(1);
}

} // namespace

LogLayer::LogLayer(LogFocus& focus)
    : focus_([&focus] { return focus.row(); }), runner_(std::make_unique<ScanRunner>()) {
    connect(&focus.workspace(), &Workspace::sceneChanged, this,
            [this, &workspace = focus.workspace(), known = focus.workspace().scene()]() mutable {
                scanDrawings(workspace,
                             grownSince(std::exchange(known, workspace.scene()), workspace.scene()).has_value());
            });
    connect(&focus.workspace(), &Workspace::sceneReplaced, this, [this] { lasting_.clear(); });
    connect(&focus, &LogFocus::changed, this, &ViewportLayer::repaintNeeded);
    // A step's log comes with the step after it, which the moment may not wait for.
    connect(&focus.workspace(), &Workspace::progressChanged, this, [this, &focus] {
        if (isShown_ && hasScripts(*focus.workspace().playback()))
            emit repaintNeeded();
    });
}

LogLayer::LogLayer(const std::optional<LogRow>& focus) : focus_([focus] { return focus; }) {}

void LogLayer::setShown(bool isShown) {
    isShown_ = isShown;
    emit repaintNeeded();
}

void LogLayer::paint(QPainter& painter, const Picture& picture) {
    if (!isShown_ || !hasScripts(*picture.moment->playback))
        return;
    const double time = picture.moment->tableau.time.value_or(0);
    if (!runner_)
        awaitDrawings(picture.moment->playback);
    if (!recent_.read(*picture.moment->playback, time, runner_ ? TimeLimit::after(readingPerPaint) : TimeLimit()))
        QTimer::singleShot(0, this, &ViewportLayer::repaintNeeded);
    paintDebugDrawings(painter, picture, recent_, lasting_);
    paintScriptMoves(painter, picture, recent_);
    paintQueries(painter, picture, time);
    paintLines(painter, picture, recent_, time);
}

/// The old ones stay until the first new ones come, so as not to flicker.
void LogLayer::scanDrawings(const Workspace& workspace, bool hasGrown) {
    const auto add = [this, isStale = std::make_shared<bool>(true)](const std::vector<LastingDrawing>& found) {
        if (found.empty() && (runner_->isRunning() || lasting_.empty()))
            return;
        if (std::exchange(*isStale, false))
            lasting_.clear();
        lasting_.insert(lasting_.end(), found.begin(), found.end());
        emit repaintNeeded();
    };
    const double duration = workspace.scene().settings().get(attr::duration);
    const auto scan = std::make_shared<DrawingScan>(workspace.playback(), duration, recentSeconds);
    hasGrown ? runner_->follow(scan, add) : runner_->start(scan, add);
}

void LogLayer::awaitDrawings(const std::shared_ptr<const Playback>& playback) {
    if (!scan_)
        scan_ =
            std::make_unique<DrawingScan>(playback, playback->scene().settings().get(attr::duration), recentSeconds);
    scan_->advance();
    std::ranges::move(scan_->take(), std::back_inserter(lasting_));
}

void LogLayer::describe(OverlayChoice& choice) const {
    choice.showIf(OverlayKind::Scripts, isShown_);
    choice.logRow = focus_();
}

void LogLayer::paintQueries(QPainter& painter, const Picture& picture, double time) const {
    const Playback& playback = *picture.moment->playback;
    std::vector<LogRow> rows = queriesAt(playback, time);
    std::erase_if(rows, [&](const LogRow& row) { return isHidden(picture, row); });
    const std::size_t total = rows.size();
    const std::optional<LogRow> emphasised = emphasisedAmong(rows, focus_());
    const bool hasEmphasis = emphasised && std::erase(rows, *emphasised) > 0;

    if (total > mostQueries)
        rows =
            thinnedOut(std::move(rows), scriptsWithin(playback, picture.outlined), mostQueries - (hasEmphasis ? 1 : 0));
    for (const LogRow& row : rows)
        paintQuery(painter, picture, row, false, total <= mostTags);
    if (emphasised && hasEmphasis)
        paintQuery(painter, picture, *emphasised, true, true);

    const std::size_t drawn = rows.size() + (hasEmphasis ? 1 : 0);
    if (isLogFullAt(playback, time, picture.onlyWorld))
        paintNote(painter, picture.view, "The log is full, and leaves out entries of this step");
    else if (drawn < total)
        paintNote(painter, picture.view, QString("Showing %1 of %2 queries").arg(drawn).arg(total));
}

} // namespace orrery
