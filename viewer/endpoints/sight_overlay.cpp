#include "viewer/endpoints/sight_overlay.h"

#include "engine/core/text.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"
#include "viewer/viewport/overlay_choice.h"

#include <QPainter>

namespace orrery {
namespace {

constexpr std::size_t mostLinesDrawn = 300;
constexpr std::size_t mostLabels = 6;
constexpr std::size_t mostMapsListed = 4;
/// Around an endpoint's icon, in pixels.
constexpr double iconClearance = 14;

const QColor clearRay(0x6ff5de);
const QColor blockedRay(0xff6f61);
const QColor seenFill(0x2fd9b9);
const QColor hiddenFill(0x8f1f3a);

/// For text and thin marks on the theme's panels.
QColor readable(const QColor& color) {
    return theme().isDark ? color : color.darker(145);
}

/// Only all cells make 100%, and only none 0%.
QString shareOf(const CoverageMap& map) {
    const double percent = 100.0 * static_cast<double>(map.cellsSeen) / static_cast<double>(map.cells);
    const bool isExact = map.cellsSeen == 0 || map.cellsSeen == map.cells;
    return toQt(formatNumber(isExact ? percent : std::clamp(percent, 0.1, 99.9), 1)) + '%';
}

/// A little towards the eye, so that it does not fight with the ground that it lies on.
void addMap(Picture& picture, const CoverageMap& map, double opacity) {
    Placement frame = map.frame;
    const Vec3 normal = frame.pose.rotation * Vec3(0, 1, 0);
    const View& view = picture.view;
    const double side = dot(normal, view.orthographic ? -view.forward() : view.pose.position - frame.pose.position);
    frame.pose.position += std::copysign(std::max(std::abs(side), view.focus) / 2000, side) * normal;
    for (const auto& [mesh, color] : {std::pair(map.seen, seenFill), {map.hidden, hiddenFill}})
        if (const Shape cells{ShapeType::Mesh, mesh}; mesh)
            picture.figures.push_back({cells, frame, toRgba(color, opacity)});
}

/// With a dark rim that sets it off from the map. It leaves a gap of some pixels at each end.
void drawRay(QPainter& painter, const View& view, const Vec3& from, const Vec3& to, const QPen& pen, const Vec2& gaps) {
    const auto ends = view.project(from, to);
    if (!ends || !(distance(ends->first, ends->second) > gaps.x + gaps.y))
        return;
    const Vec2 along = normalize(ends->second - ends->first);
    for (const QPen& pass : {QPen(faded(Qt::black, 0.5 * pen.color().alphaF()), pen.widthF() + 1.5), pen}) {
        painter.setPen(pass);
        painter.drawLine(toQt(ends->first + gaps.x * along), toQt(ends->second - gaps.y * along));
    }
}

void drawSightLine(QPainter& painter, const View& view, const SightLine& line) {
    if (!line.blockedAt)
        return drawRay(painter, view, line.from, line.to, QPen(clearRay, 2), Vec2(iconClearance));
    drawRay(painter, view, line.from, *line.blockedAt, QPen(blockedRay, 2), {iconClearance, 0});
    drawRay(painter, view, *line.blockedAt, line.to, QPen(faded(blockedRay, 0.6), 1), {0, iconClearance});
    if (const auto pixel = view.project(*line.blockedAt))
        drawDot(painter, *pixel, 4, blockedRay);
}

} // namespace

SightOverlay::SightOverlay(Workspace& workspace, const TransmitterChoice& choice)
    : transmitter_([&choice] { return choice.current(); }), lines_([this] { emit changed(); }),
      maps_([this] { emit changed(); }) {
    connect(&choice, &TransmitterChoice::changed, this, &SightOverlay::changed);
    connect(&workspace, &Workspace::sceneReplaced, this, &SightOverlay::rest);
}

SightOverlay::SightOverlay(std::size_t transmitter)
    : transmitter_([transmitter] { return transmitter; }), lines_(nullptr), maps_(nullptr) {}

void SightOverlay::decorate(Picture& picture, Legend& legend) {
    const Tableau& tableau = picture.moment->tableau;
    SightQuestion question{picture.moment, transmitter_()};
    if (question.transmitter >= tableau.placements.size())
        return rest();
    const QString name = toQt(tableau.nodeAt(question.transmitter).name);
    if (const Appearance& appearance = tableau.appearances[question.transmitter]; !appearance.visible) {
        legend.addNote(name + (appearance.exists ? " is hidden" : " is not there now") + ": no line of sight");
        return rest();
    }
    for (const std::size_t fitting : tableau.timeline->fittings()) {
        const NodeType type = tableau.nodeAt(fitting).type;
        if ((type == NodeType::Receiver || type == NodeType::ReceiverGrid) && picture.shows(fitting))
            (type == NodeType::Receiver ? question.receivers : question.grids).push_back(fitting);
    }
    follow(question);
    for (const CoverageMap& map : maps())
        addMap(picture, map, maps_.isLate() ? 0.28 : 0.55);
    legend.addNote("Line of sight from " + name);
    explain(legend);
}

void SightOverlay::follow(const SightQuestion& question) {
    if (std::exchange(question_, question) != question && !question.grids.empty())
        coverageDigest_ = question.coverageDigest();
    if (question.receivers.empty())
        lines_.forget();
    else
        lines_.ask(question, [question](const std::stop_token& stop) { return sightLines(question, stop); });
    if (question.grids.empty())
        maps_.forget();
    else
        maps_.ask(coverageDigest_, [question](const std::stop_token& stop) { return coverageMaps(question, stop); });
}

void SightOverlay::explain(Legend& legend) const {
    using enum Legend::Mark;
    if (question_.receivers.empty() && question_.grids.empty())
        legend.addNote("Add a receiver or a grid");
    if (!lines().empty()) {
        const auto blocked = std::ranges::count_if(lines(), [](const SightLine& line) { return !!line.blockedAt; });
        legend.add(Line, readable(clearRay), QString("%1 clear").arg(std::ssize(lines()) - blocked));
        legend.add(Line, readable(blockedRay), QString("%1 blocked").arg(blocked));
        legend.addLimit("Lines: the first", mostLinesDrawn, lines().size());
    }
    for (const CoverageMap& map : std::span(maps()).first(std::min(maps().size(), mostMapsListed)))
        legend.add(Swatch, seenFill, toQt(map.name) + ": " + shareOf(map) + " covered");
    legend.addLimit("Grids: the first", mostMapsListed, maps().size());
    if (!maps().empty())
        legend.add(Swatch, hiddenFill, "Not covered");
    if (lines_.isLate() || maps_.isLate())
        legend.add(Dot, theme().keyed, "Out of date: computing…");
}

void SightOverlay::paint(QPainter& painter, const Picture& picture, Legend& legend) {
    if (!question_.moment)
        return;
    const View& view = picture.view;
    if (const auto pixel = view.project(question_.origin())) {
        painter.setPen(QPen(readable(clearRay), 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(toQt(*pixel), iconClearance, iconClearance);
    }
    painter.setOpacity(lines_.isLate() ? 0.5 : 1);
    std::vector<const SightLine*> labelled;
    for (const SightLine& line : std::span(lines()).first(std::min(lines().size(), mostLinesDrawn))) {
        drawSightLine(painter, view, line);
        if (line.blockedAt)
            labelled.push_back(&line);
    }
    if (labelled.size() > mostLabels)
        std::erase_if(labelled, [&](const SightLine* line) {
            return std::ranges::count(picture.outlined, picture.moment->playback->occurrences().find(line->receiver)) ==
                   0;
        });
    for (const SightLine* line : labelled)
        legend.addLabel(line->blockedAt.value_or(line->to), {0, -17}, toQt(line->blocker).left(40),
                        readable(blockedRay));
}

void SightOverlay::describe(OverlayChoice& choice) const {
    choice.transmitter = transmitter_();
}

void SightOverlay::rest() {
    question_ = {};
    lines_.forget();
    maps_.forget();
}

} // namespace orrery
