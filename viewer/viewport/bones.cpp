#include "viewer/viewport/bones.h"

#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"
#include "viewer/viewport/overlay_choice.h"

#include <QPainter>

#include <algorithm>
#include <map>
#include <set>

namespace orrery {
namespace {

constexpr std::size_t mostSpikes = 3000;
constexpr double jointDotRadius = 2.5;
constexpr double clickRadius = 5;

/// In pixels. The dot of a skeleton's root is a spike of no length.
struct Spike {
    std::size_t bone = 0;
    std::size_t child = 0; // Its dot is at the tip.
    Vec2 base{0};
    Vec2 tip{0};
    double depth = 0;

    double halfWidth() const { return std::clamp(0.09 * distance(base, tip), 1.0, 7.0); }
};

bool isBone(const Timeline& timeline, std::size_t occurrence) {
    return std::ranges::binary_search(timeline.bones(), occurrence);
}

/// The farthest first.
std::vector<Spike> spikesIn(const Picture& picture) {
    const Tableau& tableau = picture.moment->tableau;
    const Timeline& timeline = *tableau.timeline;
    std::vector<Spike> spikes;
    for (const std::size_t child : timeline.bones()) {
        const std::size_t parent = timeline.occurrences()[child].parent;
        const std::size_t bone = isBone(timeline, parent) ? parent : child;
        const Vec3& base = tableau.placements[bone].pose.position;
        const Vec3& tip = tableau.placements[child].pose.position;
        if (!picture.shows(child) || !(isOnScreen(picture.view, base) || isOnScreen(picture.view, tip)))
            continue;
        if (const auto ends = picture.view.project(base, tip))
            spikes.push_back({bone, child, ends->first, ends->second, picture.view.depthOf((base + tip) / 2.0)});
    }
    std::ranges::stable_sort(spikes, std::greater(), &Spike::depth);
    spikes.erase(spikes.begin(), spikes.end() - static_cast<std::ptrdiff_t>(std::min(spikes.size(), mostSpikes)));
    return spikes;
}

/// Two facets, one in shade.
void paintSpike(QPainter& painter, const Spike& spike, const QColor& color) {
    if (!(distance(spike.base, spike.tip) > 1))
        return;
    const Vec2 along = normalize(spike.tip - spike.base);
    const Vec2 waist = mix(spike.base, spike.tip, 0.18);
    const Vec2 side = spike.halfWidth() * Vec2(-along.y, along.x);
    painter.setPen(QPen(QColor(0, 0, 0, 120), 1));
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF{toQt(spike.base), toQt(waist + side), toQt(spike.tip), toQt(waist - side)});
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 55));
    painter.drawPolygon(QPolygonF{toQt(spike.base), toQt(waist + side), toQt(spike.tip)});
}

} // namespace

std::size_t Bones::at(const Picture& picture, const Vec2& pixel) const {
    std::size_t found = noIndex;
    double nearest = clickRadius;
    const auto consider = [&](std::size_t bone, double away) {
        if (away <= nearest) {
            nearest = away;
            found = bone;
        }
    };
    for (const Spike& spike : isShown ? spikesIn(picture) : std::vector<Spike>()) {
        consider(spike.bone, distanceToSegment(pixel, spike.base, spike.tip));
        consider(spike.child, distance(pixel, spike.tip) - jointDotRadius);
    }
    return found;
}

void Bones::paint(QPainter& painter, const Picture& picture) {
    if (!isShown)
        return;
    const std::set<std::size_t> selected(picture.outlined.begin(), picture.outlined.end());
    const QColor usual = theme().isDark ? QColor(0xc9d6ea) : QColor(0x7f93b5);
    const auto colorOf = [&](std::size_t bone) { return selected.contains(bone) ? theme().selected : usual; };
    const std::vector<Spike> spikes = spikesIn(picture);
    for (const Spike& spike : spikes)
        paintSpike(painter, spike, colorOf(spike.bone));
    for (const Spike& spike : spikes)
        drawDot(painter, spike.tip, selected.contains(spike.child) ? jointDotRadius + 1 : jointDotRadius,
                colorOf(spike.child));
}

void Bones::describe(OverlayChoice& choice) const {
    choice.showIf(OverlayKind::Bones, isShown);
}

std::vector<std::size_t> bareBones(const Timeline& timeline) {
    if (timeline.bones().empty())
        return {};
    const Occurrences& occurrences = timeline.occurrences();
    std::set<std::size_t> skinned;
    for (const Skin& skin : timeline.skins())
        skinned.insert(skin.bones.begin(), skin.bones.end());

    std::map<std::size_t, std::size_t> roots; // By bone.
    std::set<std::size_t> clothed;
    for (const std::size_t bone : timeline.bones()) {
        const auto above = roots.find(occurrences[bone].parent);
        const std::size_t root = roots[bone] = above == roots.end() ? bone : above->second;
        if (skinned.contains(bone) || (bone == root && !timeline.surfacesBelow(root).empty()))
            clothed.insert(root);
    }
    std::vector<std::size_t> bare;
    for (const auto& [bone, root] : roots)
        if (!clothed.contains(root))
            bare.push_back(bone);
    return bare;
}

} // namespace orrery
