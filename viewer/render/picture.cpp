#include "viewer/render/picture.h"

namespace orrery {

std::vector<SurfaceHit> Picture::surfacesAt(const Vec2& pixel) const {
    const Line line = view.lineThrough(pixel);
    std::vector<SurfaceHit> hits = surfacesAlong(moment->tableau, line);
    std::erase_if(hits, [&](const SurfaceHit& hit) {
        return !shows(hit.occurrence) || view.depthOf(line.at(hit.distance)) > view.farLimit;
    });
    return hits;
}

Bounds Picture::boundsOf(std::size_t occurrence) const {
    const Tableau& tableau = moment->tableau;
    const Timeline& timeline = *tableau.timeline;
    const auto counts = [&](std::size_t index) {
        return shows(index) &&
               (occurrence == noIndex || (index >= occurrence && index < timeline.occurrences()[occurrence].end));
    };
    Bounds bounds;
    for (const auto surfaces : {timeline.surfacesBelow(occurrence), timeline.sketches()})
        for (const Surface& surface : surfaces)
            if (counts(surface.occurrence))
                bounds.add(tableau.shapeOf(surface).boundsAt(tableau.placements[surface.occurrence]));
    if (bounds.isEmpty())
        for (const std::size_t bone : timeline.bones())
            if (counts(bone))
                bounds.add(tableau.placements[bone].pose.position);
    return bounds;
}

Vec3f worldColor(std::size_t world) {
    constexpr Vec3f defaultWorld(0.20F, 0.72F, 0.62F);
    constexpr std::array<Vec3f, 7> roots{{{0.28F, 0.62F, 1.00F},
                                          {0.72F, 0.54F, 1.00F},
                                          {0.95F, 0.44F, 0.62F},
                                          {0.52F, 0.76F, 0.26F},
                                          {0.86F, 0.68F, 0.16F},
                                          {0.18F, 0.74F, 0.88F},
                                          {0.93F, 0.46F, 0.34F}}};
    return world == 0 ? defaultWorld : roots[(world - 1) % roots.size()];
}

} // namespace orrery
