#include "engine/authoring/joints/joint_figure.h"

#include "engine/authoring/joints/joint_start.h"
#include "engine/authoring/transform.h"
#include "engine/physics/joint_geometry.h"
#include "engine/plan/body_parts.h"
#include "engine/plan/joint_rules.h"
#include "engine/scene/joint_kinds.h"
#include "engine/timeline/linkage.h"

namespace orrery {

/// A wheel's spin and a cone's twist lean with the body.
Quat JointFigure::planeOf(std::size_t turn) const {
    const bool leans = turn == AboutZ && (rules.isConical || rules.main == AboutZ);
    return leans ? onA.rotation * rotationAbout(unitAxis(2), -glm::degrees(coordinates[AboutZ])) : onB.rotation;
}

Vec3 JointFigure::directionOf(std::size_t axis) const {
    return (isTurn(axis) ? planeOf(axis) : onB.rotation) * unitAxis(static_cast<int>(axis % 3));
}

Vec3 JointFigure::centreOf(std::size_t turn) const {
    return rules.axes[AlongY].isLocked() || turn != rules.main ? onB.position : onA.position;
}

Vec3 JointFigure::onRim(std::size_t turn, double angle, double radius) const {
    const int axis = static_cast<int>(turn % 3);
    const Vec3 body = onA.inverse().apply(bodyA);
    Vec3 spoke = body * (1.0 - unitAxis(axis));
    spoke = length(spoke) > 0.05 * length(body) + 1e-6 ? normalize(spoke) : unitAxis((axis + 1) % 3);
    if (const auto [least, most] = rules.axes[turn].limits;
        rules.axes[turn].isLimited() && most - least > glm::radians(340.0))
        radius *= std::lerp(0.72, 1.0, std::clamp((angle - least) / (most - least), 0.0, 1.0));
    return centreOf(turn) + radius * (planeOf(turn) * rotationAbout(unitAxis(axis), glm::degrees(angle)) * spoke);
}

Vec3 middleOf(const Tableau& tableau, std::size_t body) {
    constexpr std::size_t mostSurfaces = 32;
    const std::span<const Surface> surfaces = tableau.timeline->surfacesBelow(body);
    const Pose back = tableau.placements[body].pose.inverse();
    Bounds middles;
    for (const Surface& surface : surfaces.first(std::min(surfaces.size(), mostSurfaces)))
        if (coveringBody(tableau.timeline->occurrences(), surface.occurrence) == body)
            middles.add(back.apply(surface.shape.meshPlacement(tableau.placements[surface.occurrence])
                                       .apply(surface.shape.mesh->bounds().centre())));
    return middles.isEmpty() ? Vec3(0) : middles.centre();
}

JointFigure startingFigureOf(const Tableau& tableau, std::size_t joint) {
    const Occurrences& occurrences = tableau.timeline->occurrences();
    const Node& node = *occurrences[joint].node;
    const std::vector<JointEnds> joints = jointsOf(*tableau.timeline);
    const auto ends = std::ranges::lower_bound(joints, joint, {}, &JointEnds::joint);
    const double start = startsOf(occurrences, joints)[static_cast<std::size_t>(ends - joints.begin())];

    JointFigure figure{.rules = rulesOf(node), .onB = editablePlacement(tableau, joint).pose};
    const auto middle = [&](std::size_t body) {
        return body == noIndex ? figure.onB.position
                               : editablePlacement(tableau, body).pose.apply(middleOf(tableau, body));
    };
    figure.onA = figure.onB * poseAtCoordinate(node, start) * startOf(node);
    figure.bodyA = middle(ends->a);
    figure.bodyB = middle(ends->b);
    if (node.get(attr::jointType) == JointType::Distance) {
        figure.onA = figure.onB;
        if (ends->a != noIndex)
            figure.onA.position = editablePlacement(tableau, ends->a).apply(node.get(attr::jointAttachment));
        if (JointAxis& reach = figure.rules.axes[AlongZ]; !node.attributes.isSet(attr::jointLength))
            reach.spring.rest = reach.limits.max = distance(figure.onA.position, figure.onB.position);
    }
    Coordinates near{};
    near[figure.rules.main] = start * unitOf(figure.rules.main);
    figure.coordinates = JointGeometry(figure.rules, figure.onA, figure.onB, near).coordinates;
    return figure;
}

} // namespace orrery
