#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/layer_settings.h"
#include "viewer/overlays/physics_overlay.h"
#include "viewer/overlays/shown_bodies.h"
#include "viewer/qt_text.h"
#include "viewer/viewport/marks.h"

#include <ranges>

namespace orrery {
namespace {

constexpr Vec3f noBody(0.82F, 0.80F, 0.76F);
constexpr Vec3f unmoving(0.42F, 0.44F, 0.48F);
constexpr std::size_t mostListed = 8;

struct Named {
    Vec3f color;
    std::string name;
};

/// Sorts bodies into numbered classes, each with a colour and a name.
struct Classes {
    std::function<std::size_t(const ShownBody&)> of;
    std::function<Named(std::size_t)> describe;
    bool dimsStatic = true; // So that bodies stand out from a floor of their class.
};

Classes byWorld(const Playback& playback) {
    return {[](const ShownBody& body) { return body.world.index; },
            [&playback](std::size_t world) { return Named{worldColor(world), playback.nameOf(world)}; }};
}

Classes byLayer(const Tableau& tableau) {
    const Settings& settings = tableau.timeline->scene().settings();
    return {[&tableau](const ShownBody& body) {
                return static_cast<std::size_t>(tableau.nodeAt(body.occurrence).get(attr::colliderLayer));
            },
            [&settings](std::size_t index) {
                constexpr int goldenAngle = 137;
                const int layer = static_cast<int>(index);
                const QColor color = QColor::fromHsv((210 + goldenAngle * layer) % 360, layer / 8 % 2 == 0 ? 165 : 105,
                                                     layer < 16 ? 240 : 175);
                return Named{Vec3f(toRgba(color)), "Layer " + describeLayer(settings, layer)};
            }};
}

Classes bySleep() {
    static const std::array<Named, 5> classes{{{{1.00F, 0.58F, 0.20F}, "Awake"},
                                               {{0.30F, 0.48F, 0.92F}, "Asleep"},
                                               {{0.45F, 0.80F, 0.35F}, "Character"},
                                               {{0.72F, 0.54F, 1.00F}, "Kinematic"},
                                               {unmoving, "Static"}}};
    const auto of = [](const ShownBody& body) -> std::size_t {
        switch (body.type()) {
        case BodyType::Dynamic: return body.state && body.state->sleeping ? 1 : 0;
        case BodyType::Character: return 2;
        case BodyType::Kinematic: return 3;
        case BodyType::None:
        case BodyType::Static: break;
        }
        return 4;
    };
    return {of, [](std::size_t index) { return classes.at(index); }, false};
}

void paintBody(Picture& picture, const ShownBody& body, const Vec3f& color) {
    picture.colors[body.occurrence] = color;
    forEachPart(picture.moment->playback->occurrences(), body.occurrence,
                [&](std::size_t part) { picture.colors[part] = color; });
}

void colorByClass(const Classes& classes, Picture& picture, Legend& legend) {
    std::map<std::size_t, Named> present;
    for (const ShownBody& body : shownBodies(picture)) {
        const auto [entry, isNew] = present.try_emplace(classes.of(body));
        if (isNew)
            entry->second = classes.describe(entry->first);
        const bool isDimmed = classes.dimsStatic && body.type() == BodyType::Static;
        paintBody(picture, body, entry->second.color * (isDimmed ? 0.62F : 1));
    }
    for (const auto& [index, named] : present | std::views::take(mostListed))
        legend.add(Legend::Mark::Swatch, toColor(named.color), toQt(named.name));
    if (present.size() > mostListed)
        legend.addNote(QString("and %1 more").arg(present.size() - mostListed));
}

/// The scale is fixed, so that a colour means the same speed at every time.
void colorBySpeed(Picture& picture, Legend& legend) {
    struct Stop {
        double speed;
        Vec3f color;
        const char* name;
    };
    static constexpr std::array<Stop, 5> stops{{{0, {0.24F, 0.34F, 0.80F}, "At rest"},
                                                {0.3, {0.20F, 0.72F, 0.86F}, "0.3 m/s"},
                                                {1, {0.42F, 0.84F, 0.40F}, "1 m/s"},
                                                {3, {0.98F, 0.84F, 0.24F}, "3 m/s"},
                                                {10, {0.96F, 0.28F, 0.22F}, "10 m/s or more"}}};
    const auto colorAt = [](double speed) {
        const auto above = std::ranges::upper_bound(stops, speed, {}, &Stop::speed);
        if (above == stops.end())
            return stops.back().color;
        const Stop& below = *std::prev(above);
        return mix(below.color, above->color, static_cast<float>((speed - below.speed) / (above->speed - below.speed)));
    };
    for (const ShownBody& body : shownBodies(picture))
        paintBody(picture, body, body.type() == BodyType::Static ? unmoving : colorAt(length(body.velocity())));
    for (const Stop& stop : stops | std::views::reverse)
        legend.add(Legend::Mark::Swatch, toColor(stop.color), stop.name);
    legend.add(Legend::Mark::Swatch, toColor(unmoving), "Static");
}

} // namespace

void colorBodies(ColorBy by, Picture& picture, Legend& legend) {
    if (by == ColorBy::Material)
        return;
    const Playback& playback = *picture.moment->playback;
    picture.colors.assign(playback.occurrences().size(), noBody);
    if (by == ColorBy::Speed)
        colorBySpeed(picture, legend);
    else if (by == ColorBy::World)
        colorByClass(byWorld(playback), picture, legend);
    else
        colorByClass(by == ColorBy::Layer ? byLayer(picture.moment->tableau) : bySleep(), picture, legend);

    if (std::ranges::any_of(playback.timeline->surfaces(), [&](const Surface& surface) {
            return picture.colors[surface.occurrence] == noBody && picture.shows(surface.occurrence);
        }))
        legend.add(Legend::Mark::Swatch, toColor(noBody), "No body");
}

} // namespace orrery
