#include "editor/tools/start_poses.h"

#include "engine/authoring/transform.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"

namespace orrery {
namespace {

constexpr std::size_t mostGhosts = 500;

bool isElsewhere(const Placement& start, const Placement& now, const View& view) {
    return distance(start.pose.position, now.pose.position) > 2 * view.metresPerPixel(view.focus) ||
           std::abs(dot(start.pose.rotation, now.pose.rotation)) < 0.9999;
}

} // namespace

void StartPoses::decorate(Picture& picture) {
    const Tableau& tableau = picture.moment->tableau;
    for (const std::size_t selected :
         std::span(picture.outlined).first(std::min(picture.outlined.size(), mostGhosts))) {
        if (!isElsewhere(editablePlacement(tableau, selected), tableau.placements[selected], picture.view))
            continue;
        for (const Surface& surface : tableau.timeline->surfacesBelow(selected))
            if (picture.ghosts.size() < mostGhosts && picture.shows(surface.occurrence))
                picture.ghosts.emplace_back(&surface, editablePlacement(tableau, surface.occurrence));
    }
}

void StartPoses::paint(QPainter& painter, const Picture& picture) {
    if (picture.ghosts.empty())
        return;
    if (const auto pixel = picture.view.project(picture.ghosts.back().second.pose.position))
        drawTag(painter, tagBox("start", *pixel + Vec2(-44, -22)), "start", theme().selected);
}

} // namespace orrery
