#include "viewer/overlays/push_arrows.h"

#include "engine/authoring/physics/physics_edits.h"
#include "engine/core/text.h"
#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/body.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/overlay_choice.h"

namespace orrery {
namespace {

constexpr double fadeSeconds = 0.5;

std::string threeDigits(double number) {
    return formatNumber(number, number > 0 ? std::clamp(2 - int(std::floor(std::log10(number))), 0, 9) : 0);
}

} // namespace

void drawPush(QPainter& painter, const View& view, const Vec3& point, const Vec3& velocity, const QColor& color,
              std::optional<double> mass) {
    const auto ends = view.project(point, point + pushArrowSeconds * velocity);
    if (!ends || ends->first == ends->second)
        return;
    const Vec2 along = normalize(ends->second - ends->first);
    const Vec2 tip = ends->first + along * std::min(distance(ends->first, ends->second), length(view.size));
    drawArrow(painter, ends->first, tip, color, 2.5);
    if (!mass)
        return;
    const double speed = length(velocity);
    const QString text = toQt(fmt::format("{} N·s  ·  {} m/s", threeDigits(speed * *mass), threeDigits(speed)));
    drawTag(painter, keptInView(tagBox(text, tip + Vec2(0, along.y > 0.3 ? 22 : -22)), view), text, theme().text);
}

void PushArrows::describe(OverlayChoice& choice) const {
    choice.shown.insert(OverlayKind::Pushes);
}

void PushArrows::paint(QPainter& painter, const Picture& picture) {
    const Tableau& tableau = picture.moment->tableau;
    const Occurrences& occurrences = tableau.timeline->occurrences();
    for (const std::size_t push : tableau.timeline->fittings()) {
        const Node& node = *occurrences[push].node;
        if (node.type != NodeType::Push || !picture.shows(push))
            continue;
        const bool isSelected = std::ranges::find(picture.outlined, push) != picture.outlined.end();
        const double nearness = 1 - std::abs(node.get(attr::pushTime) - tableau.time.value_or(0)) / fadeSeconds;
        const std::size_t body = isSelected || nearness > 0 ? coveringBody(occurrences, push) : noIndex;
        const auto mass = body != noIndex && occurrences.isChosen(push) ? massOf(*picture.moment, body) : std::nullopt;
        if (!mass)
            continue;
        const Quat world = tableau.placementOf(occurrences[body].physicsRoot).pose.rotation;
        drawPush(painter, picture.view, tableau.placements[push].pose.position,
                 world * node.get(attr::pushImpulse) / *mass, faded(theme().selected, isSelected ? 1 : nearness),
                 isSelected && picture.outlined.size() == 1 ? mass : std::nullopt);
    }
}

} // namespace orrery
