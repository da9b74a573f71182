#include "editor/sweep/ghost_layer.h"

#include "viewer/theme.h"

namespace orrery {
namespace {

constexpr std::size_t mostGhostFigures = 2 * mostTrialGhosts;
constexpr std::size_t mostWiredGhosts = 150;
constexpr std::size_t mostGhostStrokes = 40'000;
/// A ghost this near to its body would only flicker against it.
constexpr double coincidence = 1e-3;

Vec4f rgbaOf(const QColor& color, float opacity) {
    return {color.redF(), color.greenF(), color.blueF(), opacity};
}

bool isWhereItsBodyIs(const TrialGhost& ghost, const Pose& pose, const Moment& moment, std::size_t occurrence) {
    const Collider* collider = moment.colliderOf(occurrence);
    const Pose& own = moment.tableau.placements[occurrence].pose;
    return collider && collider->key == ghost.collider->key && distance(own.position, pose.position) < coincidence &&
           std::abs(dot(own.rotation, pose.rotation)) > 1 - coincidence * coincidence;
}

void addWay(Picture& picture, const TrialGhost& ghost, const Vec4f& color) {
    for (std::size_t index = 1; index < ghost.samples.size(); ++index) {
        const TrialGhost::Sample& from = ghost.samples[index - 1];
        const TrialGhost::Sample& to = ghost.samples[index];
        if (from.exists && to.exists && from.position != to.position)
            picture.strokes.push_back({from.position, to.position, color});
    }
}

} // namespace

void TrialGhostLayer::setShown(bool isShown) {
    if (std::exchange(isShown_, isShown) || isShown)
        emit redrawNeeded();
}

void TrialGhostLayer::decorate(Picture& picture) {
    if (!isShown_ || session_.trials().empty())
        return;
    std::size_t count = 0;
    std::size_t samples = 0;
    for (const SweepTrial& trial : session_.trials()) {
        count += trial.ghosts.size();
        samples += trial.ghosts.empty() ? 0 : trial.ghosts.size() * trial.ghosts.front().samples.size();
    }
    const Moment& moment = *picture.moment;
    const double until = session_.sweep()->request().time;
    const double share = until > 0 ? moment.tableau.time.value_or(0) / until : 0;
    std::map<Path, std::size_t> occurrences;
    for (const SweepTrial& trial : session_.trials()) {
        const bool isCurrent = trial.index == session_.current();
        const QColor color = isCurrent ? theme().selected : session_.colorOf(trial);
        for (const TrialGhost& ghost : trial.ghosts) {
            const auto [known, isNew] = occurrences.try_emplace(ghost.path);
            if (isNew)
                known->second = moment.playback->occurrences().find(ghost.path);
            const std::size_t occurrence = known->second;
            if (occurrence == noIndex ||
                (picture.onlyWorld != noIndex && picture.onlyWorld != moment.playback->worldOf(occurrence)))
                continue;
            if (isCurrent || samples <= mostGhostStrokes)
                addWay(picture, ghost, rgbaOf(color, isCurrent ? 1 : 0.55F));
            const auto pose = ghost.poseAt(share);
            if (!pose || isWhereItsBodyIs(ghost, *pose, moment, occurrence))
                continue;
            const std::span parts(ghost.collider->parts);
            for (const ColliderPart& part : parts.first(std::min(parts.size(), mostGhostFigures / count))) {
                const bool isWired = part.shape.type == ShapeType::Box && (isCurrent || count <= mostWiredGhosts);
                picture.figures.push_back(
                    {part.shape, part.meshPlacement(*pose), rgbaOf(color, 0.4F), rgbaOf(color, isWired ? 0.9F : 0)});
            }
        }
    }
}

} // namespace orrery
