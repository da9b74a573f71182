#include "viewer/viewport/markers.h"

#include "engine/core/text.h"
#include "engine/playback/script_effects.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/endpoint.h"
#include "engine/scene/attributes/settings.h"
#include "engine/timeline/surfaces.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/aim_marks.h"
#include "viewer/viewport/bones.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"
#include "viewer/viewport/overlay_choice.h"
#include "viewer/viewport/selected_occurrences.h"
#include "viewer/viewport/shown_worlds.h"

#include <QPainter>

#include <unordered_map>
#include <utility>

namespace orrery {
namespace {

constexpr double iconRadius = 12;
constexpr double fittingRadius = 9;
constexpr double dotRadius = 2.5;
constexpr std::size_t mostMarkers = 200;
constexpr std::size_t mostFittingIcons = 12;

/// In scene space, around the rectangle.
std::array<Vec3, 4> cornersOfGrid(const Tableau& tableau, std::size_t grid) {
    const Vec3 half = valueAt(tableau.nodeAt(grid), attr::gridSize, tableau.time) / 2.0;
    const Placement& frame = tableau.placements[grid];
    return {frame.apply({-half.x, 0, -half.y}), frame.apply({half.x, 0, -half.y}), frame.apply({half.x, 0, half.y}),
            frame.apply({-half.x, 0, half.y})};
}

/// Finds where icons go. A joint's node stays where it was authored, while its bodies carry the joint away.
class IconPlaces {
public:
    explicit IconPlaces(const Picture& picture) : tableau_(picture.moment->tableau) {
        for (const ShownWorld& world : shownWorlds(picture))
            for (std::size_t index = 0; index < world.played->joints.size(); ++index)
                if (const WorldJoint& joint = world.played->def->joints[index];
                    world.def().joints[index].life.contains(world.step))
                    joints_.emplace(world.played->joints[index], std::pair(world.played, &joint));
    }

    Vec3 of(std::size_t occurrence) const {
        if (const auto found = joints_.find(occurrence); found != joints_.end()) {
            const auto [world, joint] = found->second;
            if (const auto first = world->run->recording().frame(joint->life.first))
                return tableau_.placements[world->bodies[joint->a]].pose.apply(
                    defAt(*world, world->def->timeOf(joint->life.first))->jointAt(*joint, *first).inA.position);
        }
        return tableau_.placements[occurrence].pose.position;
    }

private:
    const Tableau& tableau_;
    std::unordered_map<std::size_t, std::pair<const PlayedWorld*, const WorldJoint*>> joints_;
};

/// Nothing if the node is not on show at that point.
std::optional<Vec2> pixelOf(const Picture& picture, std::size_t occurrence, const Vec3& point) {
    if (!picture.shows(occurrence) || distance(point, picture.view.pose.position) < picture.view.focus / 100)
        return std::nullopt;
    const auto pixel = picture.view.project(point);
    return pixel && *pixel == clamp(*pixel, Vec2(0), picture.view.size) ? pixel : std::nullopt;
}

QRectF boxAround(const Vec2& pixel, double radius) {
    return {toQt(pixel - radius), toQt(pixel + radius)};
}

bool isSelected(const Picture& picture, std::size_t occurrence) {
    return std::ranges::find(picture.outlined, occurrence) != picture.outlined.end();
}

/// A fitting that keeps its icon in any crowd, as cameras and lights do.
bool isLandmark(const Node& node) {
    return node.type == NodeType::Transmitter || node.type == NodeType::ReceiverGrid;
}

/// One that is not selected shrinks to a dot in a crowd or beside another, as does a push away from its time.
void addFittings(const Picture& picture, std::vector<Markers::Marker>& markers) {
    const Tableau& tableau = picture.moment->tableau;
    const Occurrences& occurrences = tableau.timeline->occurrences();
    std::vector<std::pair<std::size_t, Vec2>> inView;
    const IconPlaces places(picture);
    for (const std::size_t occurrence : tableau.timeline->fittings()) {
        if (inView.size() == mostMarkers)
            break;
        if (isLandmark(*occurrences[occurrence].node) || !occurrences.isChosen(occurrence))
            continue;
        if (const auto pixel = pixelOf(picture, occurrence, places.of(occurrence)))
            inView.emplace_back(occurrence, *pixel);
    }
    for (const auto& [occurrence, pixel] : inView) {
        const Node& node = *occurrences[occurrence].node;
        const QRectF box = boxAround(pixel, node.isEndpoint() ? iconRadius : fittingRadius);
        const auto isInTheWay = [&](const Markers::Marker& other) { return !other.isDot && other.box.intersects(box); };
        const bool isIdle =
            node.type == NodeType::Push && std::abs(node.get(attr::pushTime) - tableau.time.value_or(0)) > 0.5;
        const bool isDot = !isSelected(picture, occurrence) &&
                           (isIdle || inView.size() > mostFittingIcons || std::ranges::any_of(markers, isInTheWay));
        markers.push_back({occurrence, isDot ? boxAround(pixel, dotRadius + 2) : box, {}, isDot});
    }
}

} // namespace

/// Above what the world holds as authored, so that the tag stays still while bodies fly.
void Markers::placeTags(const std::shared_ptr<const Playback>& placed) const {
    if (std::exchange(placed_, placed).lock() == placed)
        return;
    const Playback& playback = *placed;
    tagOffsets_.assign(playback.worlds.size(), Vec3(0));
    if (std::ranges::all_of(playback.worlds, [](const PlayedWorld& world) { return world.root == noIndex; }))
        return;
    const Tableau authored = playback.timeline->at(std::nullopt);
    std::vector<Bounds> bounds(playback.worlds.size());
    for (const Surface& surface : playback.timeline->surfaces())
        bounds[playback.worldOf(surface.occurrence)].add(roughBounds(authored, surface));
    for (std::size_t world = 0; world < bounds.size(); ++world) {
        const Pose root = authored.placementOf(playback.worlds[world].root).pose;
        if (!bounds[world].isEmpty())
            tagOffsets_[world] = root.inverse().apply({root.position.x, bounds[world].max.y, root.position.z});
    }
}

void Markers::addTags(const Picture& picture, std::vector<Marker>& markers) const {
    placeTags(picture.moment->playback);
    for (std::size_t world = 0; world < tagOffsets_.size() && markers.size() < mostMarkers; ++world) {
        const PlayedWorld& played = picture.moment->playback->worlds[world];
        const Vec3 point = picture.moment->tableau.placementOf(played.root).pose.apply(tagOffsets_[world]);
        const auto pixel = played.root == noIndex ? std::nullopt : pixelOf(picture, played.root, point);
        if (!pixel)
            continue;
        const Node& root = picture.moment->tableau.nodeAt(played.root);
        const double gravity = length(valueAt(root, played.def->isFlat ? attr::gravity2d : attr::gravity,
                                              picture.moment->tableau.time.value_or(0)));
        const QString text = toQt(picture.moment->playback->occurrences()[played.root].node->name).left(40) +
                             toQt(fmt::format("  ·  {} m/s²", formatNumber(gravity, 2)));
        QRectF box = keptInView(tagBox(text, *pixel - Vec2(0, 30)), picture.view);
        for (const Marker& earlier : markers)
            if (earlier.box.intersects(box))
                box.moveBottom(earlier.box.top() - 3);
        markers.push_back({played.root, box, text});
    }
}

std::vector<Markers::Marker> Markers::visibleIn(const Picture& picture) const {
    std::vector<Marker> markers;
    if (!isShown)
        return markers;
    addTags(picture, markers);
    const Tableau& tableau = picture.moment->tableau;
    const auto addIcon = [&](std::size_t occurrence) {
        if (const auto pixel = pixelOf(picture, occurrence, tableau.placements[occurrence].pose.position);
            pixel && markers.size() < mostMarkers)
            markers.push_back({occurrence, boxAround(*pixel, iconRadius)});
    };
    std::ranges::for_each(tableau.timeline->cameras(), addIcon);
    std::ranges::for_each(tableau.timeline->lights(), addIcon);
    for (const std::size_t fitting : tableau.timeline->fittings())
        if (isLandmark(tableau.nodeAt(fitting)))
            addIcon(fitting);
    addFittings(picture, markers);
    return markers;
}

void Markers::decorate(Picture& picture) {
    const Tableau& tableau = picture.moment->tableau;
    for (const std::size_t fitting : tableau.timeline->fittings()) {
        if (!isShown || tableau.nodeAt(fitting).type != NodeType::ReceiverGrid || !picture.shows(fitting))
            continue;
        const Vec4f color = toRgba(isSelected(picture, fitting) ? theme().selected : theme().text);
        const auto corners = cornersOfGrid(tableau, fitting);
        for (std::size_t side = 0; side < corners.size(); ++side)
            picture.strokes.push_back({corners[side], corners[(side + 1) % corners.size()], color});
    }
}

void Markers::paint(QPainter& painter, const Picture& picture) {
    for (const auto& [occurrence, box, text, isDot] : visibleIn(picture)) {
        const Node& node = picture.moment->tableau.nodeAt(occurrence);
        const QColor rim = isSelected(picture, occurrence) ? theme().selected : Qt::transparent;
        if (node.isPhysicsRoot()) {
            drawTag(painter, box, text, theme().world(picture.moment->playback->worldOf(occurrence)), rim);
            continue;
        }
        if (isDot) {
            drawDot(painter, fromQt(box.center()), dotRadius, faded(theme().text, 0.8));
            continue;
        }
        if (node.type == NodeType::Camera || node.type == NodeType::Light) {
            painter.setPen(rim.alpha() > 0 ? rim : faded(theme().dimText, 0.7));
            paintAim(painter, picture, occurrence, isSelected(picture, occurrence));
        }
        painter.setPen(QPen(rim, 1.5));
        painter.setBrush(faded(theme().panel, 0.86));
        painter.drawEllipse(box);
        const int margin = qRound(box.width() / 6);
        icon(iconNameOf(node), node.type == NodeType::Light ? theme().keyed : theme().text)
            .paint(&painter, box.toRect().adjusted(margin, margin, -margin, -margin));
    }
}

void Markers::describe(OverlayChoice& choice) const {
    choice.showIf(OverlayKind::Icons, isShown);
}

std::vector<Vec3> marksToFrame(const Picture& picture) {
    const Tableau& tableau = picture.moment->tableau;
    const SelectedOccurrences selected(picture);
    const auto counts = [&](std::size_t occurrence) {
        return picture.shows(occurrence) && (picture.outlined.empty() || selected.contains(occurrence));
    };
    std::vector<Vec3> points;
    for (const std::size_t bone : bareBones(*tableau.timeline))
        if (counts(bone))
            points.push_back(tableau.placements[bone].pose.position);
    for (const std::size_t fitting : tableau.timeline->fittings()) {
        const Node& node = tableau.nodeAt(fitting);
        if (!node.isEndpoint() || !counts(fitting))
            continue;
        points.push_back(tableau.placements[fitting].pose.position);
        if (node.type == NodeType::ReceiverGrid)
            std::ranges::copy(cornersOfGrid(tableau, fitting), std::back_inserter(points));
    }
    return points;
}

Bounds boundsToFrame(const Picture& picture) {
    Bounds bounds = picture.outlined.empty() ? picture.boundsOf() : Bounds();
    const IconPlaces places(picture);
    for (const std::size_t occurrence : picture.outlined) {
        const Bounds own = picture.boundsOf(occurrence);
        own.isEmpty() ? bounds.add(places.of(occurrence)) : bounds.add(own);
    }
    for (const Vec3& point : marksToFrame(picture))
        bounds.add(point);
    return bounds;
}

} // namespace orrery
