#include "viewer/script_log/script_moves.h"

#include "engine/core/text.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"
#include "viewer/viewport/selected_occurrences.h"

#include <QPainter>

namespace orrery {
namespace {

constexpr double moveSeconds = 0.5;
constexpr std::size_t mostMoves = 64;
constexpr std::size_t mostMovesLabelled = 4;

/// All that scripts applied to one body in the last step in which they applied anything.
struct Shove {
    const RecentSteps::Step* step = nullptr;
    command::Impulse sum;
    bool isSteady = false; // It has one in the step before or after too, so it is a force and not a blow.
};

double opacityAt(const Picture& picture, const RecentSteps::Step& step) {
    return 1 - std::max(picture.moment->tableau.time.value_or(0) - step.time, 0.0) / moveSeconds;
}

/// Of those that still show, latest first.
template <class Command, class Visit>
void forEachRecent(const Picture& picture, const RecentSteps& recent, const Visit& visit) {
    for (const RecentSteps::Step& step : recent.steps())
        if (opacityAt(picture, step) > 0 && (picture.onlyWorld == noIndex || picture.onlyWorld == step.world))
            for (const ScriptCommand& given : step.scripts->commands)
                if (const auto* wanted = std::get_if<Command>(&given))
                    visit(step, *wanted);
}

/// `rate` is the change that it makes to a speed in a step, or for a steady one in a second.
void paintShoveArrow(QPainter& painter, const View& view, const Vec3& from, const Vec3& amount, double rate,
                     const QColor& color, std::string_view unit) {
    const double pixels = 16 + 70 * rate / (rate + 10);
    const Vec3 tip = from + normalize(amount) * pixels * pixelAt(view, from);
    drawSceneArrow(painter, view, from, tip, color);
    if (const auto pixel = view.project(tip); pixel && !unit.empty())
        drawSmallLabel(painter, *pixel,
                       toQt(fmt::format("{} {}", formatNumber(length(amount), length(amount) < 1 ? 4 : 1), unit)),
                       color);
}

void paintShove(QPainter& painter, const Picture& picture, std::size_t occurrence, const Shove& shove,
                bool isLabelled) {
    const Moment& moment = *picture.moment;
    const Collider* collider = moment.colliderOf(occurrence);
    const PlayedWorld& world = moment.playback->worlds[shove.step->world];
    const Quat root = moment.tableau.placementOf(world.root).pose.rotation;
    const double scale = shove.isSteady ? world.def->rateAt(shove.step->scripts->step + 1) : 1;
    const Vec3 force = root * shove.sum.linear * scale;
    Vec3 torque = root * shove.sum.angular * scale;
    if (!collider || !isFinite(force * force + torque * torque))
        return;
    const double radius = std::max(collider->bounds.radius(), 1e-6);
    const double mass = world.def->bodies[shove.sum.body].massWith(*collider);
    const Vec3 centre = moment.tableau.placements[occurrence].pose.apply(collider->mass.centre);
    const auto unit = [&](const char* steady, const char* once) {
        return !isLabelled ? "" : (shove.isSteady ? steady : once);
    };
    painter.setOpacity(opacityAt(picture, *shove.step));
    if (dot(force, force) > 0) {
        Vec3 arm = cross(force, torque) / dot(force, force);
        arm = length(arm) <= radius ? arm : Vec3(0);
        torque -= cross(arm, force);
        paintShoveArrow(painter, picture.view, centre + arm, force, length(force) / mass, theme().keyed,
                        unit("N", "N·s"));
    }
    if (length(torque) > 1e-6 * radius * length(force))
        paintShoveArrow(painter, picture.view, centre, torque, length(torque) / (mass * radius),
                        overlayColors().inertia, unit("N·m", "N·m·s"));
}

void paintShoves(QPainter& painter, const Picture& picture, const RecentSteps& recent) {
    std::map<std::size_t, Shove> shoves; // By occurrence.
    forEachRecent<command::Impulse>(picture, recent, [&](const RecentSteps::Step& step, const command::Impulse& given) {
        const std::size_t occurrence = picture.moment->playback->worlds[step.world].bodies[given.body];
        Shove& shove = shoves.try_emplace(occurrence, Shove{&step, {given.body}}).first->second;
        if (shove.step == &step)
            shove.sum = {given.body, shove.sum.linear + given.linear, shove.sum.angular + given.angular};
        shove.isSteady |= step.scripts->step + 1 == shove.step->scripts->step;
    });
    for (const RecentSteps::Step& step : recent.steps()) {
        const PlayedWorld& world = picture.moment->playback->worlds[step.world];
        const bool looksAhead = step.isUnderWay && !world.def->isCaptured();
        if (const auto next = looksAhead ? scriptsOfStep(world, step.scripts->step + 1) : nullptr)
            for (const ScriptCommand& given : next->commands)
                if (const auto* impulse = std::get_if<command::Impulse>(&given))
                    if (const auto shove = shoves.find(world.bodies[impulse->body]);
                        shove != shoves.end() && shove->second.step == &step)
                        shove->second.isSteady = true;
    }
    const SelectedOccurrences selected(picture);
    std::size_t count = 0;
    for (const bool isSelected : {true, false})
        for (const auto& [occurrence, shove] : shoves)
            if (selected.contains(occurrence) == isSelected && count++ < mostMoves)
                paintShove(painter, picture, occurrence, shove,
                           (isSelected ? count : shoves.size()) <= mostMovesLabelled);
}

void paintTeleports(QPainter& painter, const Picture& picture, const RecentSteps& recent) {
    const Moment& moment = *picture.moment;
    std::size_t count = 0;
    forEachRecent<command::Teleport>(
        picture, recent, [&](const RecentSteps::Step& step, const command::Teleport& given) {
            const PlayedWorld& world = moment.playback->worlds[step.world];
            const std::size_t slot = world.def->bodies[given.body].slot;
            if (slot == noIndex || count++ >= mostMoves)
                return;
            const auto before = world.run->recording().stateAt(step.scripts->step, slot);
            const Pose root = moment.tableau.placementOf(world.root).pose;
            const Vec3 to = root.apply(given.pose.position);
            const Vec3 from = before ? root.apply(before->pose.position) : to;
            if (!isFinite(to - from) || distance(from, to) < 4 * pixelAt(picture.view, to))
                return;
            const QColor& color = overlayColors().ghost;
            painter.setOpacity(opacityAt(picture, step));
            painter.setPen(QPen(color, 1.5, Qt::DashLine));
            drawSegment(painter, picture.view, from, to);
            painter.setPen(QPen(color, 1.5));
            painter.setBrush(Qt::NoBrush);
            if (const auto pixel = picture.view.project(from))
                painter.drawEllipse(toQt(*pixel), 6, 6);
            if (const auto pixel = picture.view.project(to)) {
                drawDot(painter, *pixel, 4, color);
                if (count == 1)
                    drawSmallLabel(painter, *pixel, toQt("teleported " + formatNumber(distance(from, to), 2) + " m"),
                                   color);
            }
        });
}

} // namespace

void paintScriptMoves(QPainter& painter, const Picture& picture, const RecentSteps& recent) {
    paintShoves(painter, picture, recent);
    paintTeleports(painter, picture, recent);
    painter.setOpacity(1);
}

} // namespace orrery
