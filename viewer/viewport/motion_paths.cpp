#include "viewer/viewport/motion_paths.h"

#include "engine/playback/script_effects.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/overlay_choice.h"

#include <QPainter>

namespace orrery {
namespace {

constexpr int samples = 240;
constexpr std::size_t mostTrails = 12;
constexpr std::size_t mostKeysMarked = 100;

struct Carrier {
    std::size_t occurrence;
    const PlayedWorld* world;
    std::size_t slot;
};

/// The dynamic bodies on an occurrence's path, outermost first.
std::vector<Carrier> carriersOf(const Playback& playback, std::size_t occurrence) {
    std::vector<Carrier> carriers;
    for (; occurrence != noIndex; occurrence = playback.occurrences()[occurrence].parent) {
        if (!playback.occurrences()[occurrence].node->isMovedByPhysics())
            continue;
        const PlayedWorld& world = playback.worlds[playback.worldOf(occurrence)];
        carriers.insert(carriers.begin(), {occurrence, &world, playback.bodyDefOf(occurrence)->slot});
    }
    return carriers;
}

MotionPaths::Trail trailOf(const Playback& playback, std::size_t occurrence, double duration, bool isScripted) {
    const std::vector<Carrier> carriers = carriersOf(playback, occurrence);
    const auto positionAt = [&](double time) -> std::optional<Vec3> {
        std::vector<SimulatedPose> poses;
        for (const auto& [body, world, slot] : carriers) {
            const std::int64_t step = world->def->firstStepFrom(time);
            if (step > world->run->recording().lastStep())
                return std::nullopt;
            if (const auto state = world->run->recording().stateAt(step, slot))
                poses.push_back({body, state->pose});
        }
        return placementAt(playback, occurrence, time, poses).pose.position;
    };

    const Node& node = *playback.occurrences()[occurrence].node;
    const double start = std::min(node.get(attr::spawn), duration);
    const double end = std::min(std::nextafter(node.get(attr::despawn), 0.0), duration);
    MotionPaths::Trail trail{.isSimulated = isScripted || !carriers.empty()};
    for (int sample = 0; sample <= samples; ++sample)
        if (const auto point = positionAt(std::lerp(start, end, double(sample) / samples)))
            trail.points.push_back(*point);
    if (const Track* track = node.track(attr::position); track && track->keys.size() <= mostKeysMarked)
        for (const Key& key : track->keys)
            if (const auto point = positionAt(key.time))
                trail.keys.push_back(*point);
    return trail;
}

/// Those that physics, scripts or their own keys move, but for bones.
std::vector<std::size_t> firstMovers(const Picture& picture, const std::set<std::size_t>& scripted) {
    const Playback& playback = *picture.moment->playback;
    std::vector<std::size_t> movers;
    for (std::size_t index = 0; index < playback.occurrences().size() && movers.size() < mostTrails; ++index) {
        const Node& node = *playback.occurrences()[index].node;
        if ((node.isMovedByPhysics() || node.track(attr::position) || scripted.contains(index)) &&
            !node.get(attr::bone) && (picture.onlyWorld == noIndex || picture.onlyWorld == playback.worldOf(index)))
            movers.push_back(index);
    }
    return movers;
}

} // namespace

const std::vector<MotionPaths::Trail>& MotionPaths::trailsIn(const Picture& picture) {
    const std::shared_ptr<const Playback>& playback = picture.moment->playback;
    const double duration = playback->scene().settings().get(attr::duration);
    double recorded = 0;
    for (const PlayedWorld& world : playback->worlds)
        recorded += std::min(world.recordedUntil(), duration);
    if (playback_.lock() == playback && selected_ == picture.outlined && recorded_ == recorded)
        return trails_;

    const bool isSlow =
        worker_ && !picture.outlined.empty() &&
        std::ranges::any_of(playback->worlds, [](const auto& world) { return world.def->isCaptured(); });
    std::vector<Path> paths;
    for (const std::size_t occurrence :
         std::span(picture.outlined).first(std::min(picture.outlined.size(), mostTrails + 1)))
        paths.push_back(playback->occurrences().pathOf(occurrence));
    const bool isSameChoice = std::exchange(paths_, paths) == paths;
    if (isSlow && isSameChoice && worker_->isBusy())
        return trails_;
    if (worker_)
        worker_->cancel();
    if (!isSameChoice)
        trails_.clear();

    playback_ = playback;
    selected_ = picture.outlined;
    recorded_ = recorded;
    const std::set<std::size_t> scripted = alteredBy(*playback, duration, {&attr::position});
    std::vector<std::size_t> movers = selected_.empty() && choosesByItself ? firstMovers(picture, scripted) : selected_;
    if (movers.size() > mostTrails)
        movers.clear();
    const auto trace = [playback, duration, scripted, movers](const Progress& progress) {
        std::vector<Trail> trails;
        for (const std::size_t occurrence : movers)
            if (!progress.cancel.stop_requested())
                trails.push_back(trailOf(*playback, occurrence, duration, scripted.contains(occurrence)));
        return trails;
    };
    if (!isSlow)
        return trails_ = trace({});
    worker_->run(trace, [this](std::vector<Trail> trails) {
        trails_ = std::move(trails);
        emit repaintNeeded();
    });
    return trails_;
}

void MotionPaths::describe(OverlayChoice& choice) const {
    choice.showIf(OverlayKind::Paths, isShown);
}

void MotionPaths::paint(QPainter& painter, const Picture& picture) {
    if (!isShown)
        return;
    for (const auto& [points, keys, isSimulated] : trailsIn(picture)) {
        const QColor color = isSimulated ? theme().simulated : theme().keyed;
        painter.setPen(QPen(color, 1.5));
        for (std::size_t i = 1; i < points.size(); ++i)
            if (points[i - 1] != points[i])
                drawSegment(painter, picture.view, points[i - 1], points[i]);
        for (const Vec3& key : keys)
            if (const auto pixel = picture.view.project(key))
                drawDot(painter, *pixel, 3.5, color);
    }
}

} // namespace orrery
