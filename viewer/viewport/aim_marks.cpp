#include "viewer/viewport/aim_marks.h"

#include "engine/scene/attributes/optics.h"
#include "engine/scene/optics.h"
#include "viewer/viewport/drawing.h"

#include <QPainter>

namespace orrery {
namespace {

constexpr double reachPixels = 70;
constexpr int circleCorners = 48;

/// Draws in the frame of a node, which aims along its −Z axis.
struct AimPainter {
    QPainter& painter;
    const View& view;
    Pose pose;

    void line(const Vec3& from, const Vec3& to) const { drawSegment(painter, view, pose.apply(from), pose.apply(to)); }

    /// Its corners lie on an ellipse around the axis. Four of them make an upright rectangle.
    static Vec3 corner(const Vec2& radii, double depth, int index, int corners) {
        const double angle = glm::radians(45 + 360.0 * index / corners);
        return {radii * Vec2(std::cos(angle), std::sin(angle)), -depth};
    }

    void ring(const Vec2& radii, double depth, int corners) const {
        for (int index = 0; index < corners; ++index)
            line(corner(radii, depth, index, corners), corner(radii, depth, index + 1, corners));
    }

    /// A ring, with four lines back to one at the node.
    void funnel(const Vec2& atNode, const Vec2& radii, double depth, int corners) const {
        ring(radii, depth, corners);
        for (int index = 0; index < 4; ++index)
            line(corner(atNode, 0, index, 4), corner(radii, depth, index, 4));
    }
};

void paintCamera(const AimPainter& aim, const Node& node, Time time, double reach) {
    const Vec2 toCorners = std::sqrt(2.0) * Vec2(aspectOf(node), 1);
    if (valueAt(node, attr::cameraOrthographic, time)) {
        const Vec2 radii = valueAt(node, attr::cameraHeight, time) / 2 * toCorners;
        aim.ring(radii, 0, 4);
        aim.line(Vec3(0), {0, 0, -reach});
        return aim.funnel(radii, radii, reach, 4);
    }
    const double half = glm::radians(valueAt(node, attr::cameraFov, time)) / 2;
    aim.funnel(Vec2(0), reach * std::sin(half) * toCorners, reach * std::cos(half), 4);
}

void paintLight(const AimPainter& aim, const Node& node, Time time, double reach, bool inFull) {
    const LightType type = valueAt(node, attr::lightType, time);
    const double range = valueAt(node, attr::lightRange, time);
    const bool showsRange = inFull && range > 0 && range < infinity;
    if (type == LightType::Directional) {
        aim.line(Vec3(0), {0, 0, -reach});
    } else if (type == LightType::Spot) {
        const double half = glm::radians(valueAt(node, attr::lightAngle, time)) / 2;
        const double side = showsRange ? range : reach;
        aim.funnel(Vec2(0), Vec2(side * std::sin(half)), side * std::cos(half), circleCorners);
    } else if (type == LightType::Point && showsRange) {
        for (const Vec3& turn : {Vec3(0), Vec3(90, 0, 0), Vec3(0, 90, 0)})
            AimPainter{aim.painter, aim.view, {aim.pose.position, quatFromEuler(turn)}}.ring(Vec2(range), 0,
                                                                                             circleCorners);
    }
}

} // namespace

void paintAim(QPainter& painter, const Picture& picture, std::size_t occurrence, bool inFull) {
    const Tableau& tableau = picture.moment->tableau;
    const Node& node = tableau.nodeAt(occurrence);
    const AimPainter aim{painter, picture.view, tableau.placements[occurrence].pose};
    const double reach = reachPixels * picture.view.metresPerPixel(picture.view.depthOf(aim.pose.position));
    if (node.type == NodeType::Camera)
        paintCamera(aim, node, tableau.time, reach);
    else
        paintLight(aim, node, tableau.time, reach, inFull);
}

} // namespace orrery
