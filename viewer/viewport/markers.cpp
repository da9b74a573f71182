#include "viewer/viewport/markers.h"

#include "engine/core/text.h"
#include "engine/timeline/surfaces.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"

#include <QPainter>

namespace orrery {
namespace {

constexpr double iconRadius = 12;
constexpr std::size_t mostMarkers = 200;

/// A camera's frustum, a spot's cone, or the way a directional light shines.
void paintAim(QPainter& painter, const Picture& picture, const Node& node, const Pose& pose) {
    const Time time = picture.moment->snapshot.time;
    const LightType light = valueAt(node, attr::lightType, time);
    const double reach = 70 * picture.view.metresPerPixel(picture.view.depthOf(pose.position));
    const bool isCamera = node.type == NodeType::Camera;
    if (!isCamera && light == LightType::Directional)
        drawSegment(painter, picture.view, pose.position, pose.apply({0, 0, -reach}));
    if (!isCamera && light != LightType::Spot)
        return;
    const double half = glm::radians(valueAt(node, isCamera ? attr::cameraFov : attr::lightAngle, time)) / 2;
    const int corners = isCamera ? 4 : 24;
    const Vec2 stretch = isCamera ? std::sqrt(2.0) * Vec2(16.0 / 9, 1) : Vec2(1);
    const auto corner = [&](int index) {
        const double angle = glm::radians(45 + 360.0 * index / corners);
        return pose.apply(reach *
                          Vec3(std::sin(half) * stretch * Vec2(std::cos(angle), std::sin(angle)), -std::cos(half)));
    };
    for (int index = 0; index < corners; ++index) {
        drawSegment(painter, picture.view, corner(index), corner(index + 1));
        if (index % (corners / 4) == 0)
            drawSegment(painter, picture.view, pose.position, corner(index));
    }
}

} // namespace

Markers::Markers(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::sceneChanged, this, &Markers::placeTags);
    placeTags();
}

/// Above what the world holds as authored, so that the tag stays still while bodies fly.
void Markers::placeTags() {
    const Playback& playback = *workspace_.playback();
    tagOffsets_.assign(playback.worlds.size(), Vec3(0));
    if (playback.worlds.size() == 1)
        return;
    const Snapshot authored = playback.timeline->at(std::nullopt);
    std::vector<Bounds> bounds(playback.worlds.size());
    for (const Surface& surface : playback.timeline->surfaces())
        bounds[playback.worldOf(surface.occurrence)].add(roughBounds(authored, surface));
    for (std::size_t world = 1; world < bounds.size(); ++world) {
        const Pose& root = authored.placements[playback.worlds[world].root].pose;
        if (!bounds[world].isEmpty())
            tagOffsets_[world] = root.inverse().apply({root.position.x, bounds[world].max.y, root.position.z});
    }
}

std::vector<Markers::Marker> Markers::visibleIn(const Picture& picture) const {
    std::vector<Marker> markers;
    const Snapshot& snapshot = picture.moment->snapshot;
    const auto place = [&](std::size_t occurrence, const Vec3& offset) -> std::optional<Vec2> {
        const Vec3 point = snapshot.placements[occurrence].pose.apply(offset);
        const bool isAtEye = distance(point, picture.view.pose.position) < picture.view.focus / 100;
        if (!isShown || isAtEye || !picture.shows(occurrence) || markers.size() == mostMarkers)
            return std::nullopt;
        const auto pixel = picture.view.project(point);
        return pixel && *pixel == clamp(*pixel, Vec2(0), picture.view.size) ? pixel : std::nullopt;
    };
    for (std::size_t world = 1; world < tagOffsets_.size(); ++world) {
        const std::size_t root = picture.moment->playback->worlds[world].root;
        const Node& node = *workspace_.occurrences()[root].node;
        if (const auto pixel = place(root, tagOffsets_[world])) {
            const double gravity = length(valueAt(node, attr::gravity, snapshot.time));
            const QString text = toQt(node.name).left(40) + toQt(fmt::format("  ·  {} m/s²", formatNumber(gravity, 2)));
            QRectF box = keptInView(tagBox(text, *pixel - Vec2(0, 30)), picture.view);
            for (const Marker& earlier : markers)
                if (earlier.box.intersects(box))
                    box.moveBottom(earlier.box.top() - 3);
            markers.push_back({root, box, text});
        }
    }
    for (const auto occurrences : {snapshot.timeline->cameras(), snapshot.timeline->lights()})
        for (const std::size_t occurrence : occurrences)
            if (const auto pixel = place(occurrence, Vec3(0)))
                markers.push_back({occurrence, QRectF(toQt(*pixel - iconRadius), toQt(*pixel + iconRadius))});
    return markers;
}

void Markers::paint(QPainter& painter, const Picture& picture) {
    for (const auto& [occurrence, box, text] : visibleIn(picture)) {
        const Node& node = *workspace_.occurrences()[occurrence].node;
        const bool isSelected = std::ranges::find(picture.outlined, occurrence) != picture.outlined.end();
        const QColor rim = isSelected ? theme().selected : Qt::transparent;
        if (node.isPhysicsRoot()) {
            drawTag(painter, box, text, theme().world(picture.moment->playback->worldOf(occurrence)), rim);
            continue;
        }
        painter.setPen(isSelected ? theme().selected : faded(theme().dimText, 0.7));
        paintAim(painter, picture, node, picture.moment->snapshot.placements[occurrence].pose);
        painter.setPen(QPen(rim, 1.5));
        painter.setBrush(faded(theme().panel, 0.86));
        painter.drawEllipse(box);
        icon(iconNameOf(node), node.type == NodeType::Light ? theme().keyed : theme().text)
            .paint(&painter, box.toRect().adjusted(4, 4, -4, -4));
    }
}

} // namespace orrery
