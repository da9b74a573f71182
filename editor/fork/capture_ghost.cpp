#include "editor/fork/capture_ghost.h"

#include "engine/footage/footage.h"
#include "viewer/overlays/shown_bodies.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/marks.h"

namespace orrery {
namespace {

struct GhostBody {
    std::size_t occurrence = noIndex; // In the scene, if it is there.
    Pose pose;
    std::size_t recorded = 0; // Its occurrence in the capture.
    Pose shift;               // From there to the scene.
};

bool lookTheSame(const Pose& one, const Pose& other) {
    constexpr double visibleGap = 1e-3;
    return distance(one.position, other.position) < visibleGap &&
           std::abs(dot(one.rotation, other.rotation)) > 1 - visibleGap * visibleGap;
}

class CaptureGhost final : public PhysicsOverlay {
public:
    explicit CaptureGhost(const DriftWatch& watch) : watch_(watch) {}

    void decorate(Picture& picture, Legend& legend) override {
        constexpr std::size_t mostDrawn = 400;
        if (!watch_.drift())
            return rest();
        const Pairing& pairing = *watch_.drift()->pairing;
        const auto& capture = pairing.other.playback;
        const QString name = toQt(pairing.other.name);
        const double time = picture.moment->tableau.time.value_or(0) + pairing.offset();
        if (time > capture->scene().node(capture->scene().roots().front()).footage->length() + 1e-6)
            return legend.addNote(name + " has ended");
        if (!recorded_ || recorded_->playback != capture || recorded_->tableau.time != time)
            recorded_ = Moment::of(capture, time);

        std::vector<GhostBody> bodies = strayBodies(pairing, picture);
        if (bodies.empty())
            legend.addNote(name + ": the same at this time");
        else
            legend.add(Legend::Mark::Swatch, captureGhostColor(), name);
        keepNearest(bodies, mostDrawn, picture, "Ghosts", legend);
        for (const GhostBody& body : bodies)
            draw(body, picture);
    }

    void rest() override { recorded_.reset(); }

private:
    std::vector<GhostBody> strayBodies(const Pairing& pairing, const Picture& picture) const {
        const Moment& now = *picture.moment;
        const Occurrences& paired = pairing.own.playback->occurrences();
        const Occurrences& shown = now.playback->occurrences();
        /// By world of the capture. A body that only the capture has goes with the others of its world.
        std::map<std::size_t, std::pair<std::size_t, Pose>> worlds;
        std::vector<GhostBody> bodies;
        for (const Pairing::Pair& pair : pairing.pairs) {
            if (pair.other == noIndex)
                continue;
            const std::size_t own = &paired == &shown ? pair.own : shown.find(paired.pathOf(pair.own));
            const auto [entry, isNew] = worlds.try_emplace(recorded_->playback->worldOf(pair.other), noIndex, Pose());
            auto& [world, shift] = entry->second;
            if (own != noIndex && world != now.playback->worldOf(own)) {
                world = now.playback->worldOf(own);
                shift = now.tableau.placementOf(now.playback->worlds[world].root).pose * pairing.ownFromOther(pair) *
                        recorded_->tableau.placementOf(pairing.other.worldOf(pair.other).root).pose.inverse();
            }
            if (!recorded_->tableau.appearances[pair.other].exists ||
                (picture.onlyWorld != noIndex && picture.onlyWorld != world))
                continue;
            const Pose pose = shift * recorded_->tableau.placements[pair.other].pose;
            if (own == noIndex || !now.tableau.appearances[own].exists ||
                !lookTheSame(pose, now.tableau.placements[own].pose))
                bodies.push_back({own, pose, pair.other, shift});
        }
        return bodies;
    }

    void draw(const GhostBody& body, Picture& picture) const {
        constexpr std::size_t mostWiredTriangles = 300;
        const Tableau& tableau = recorded_->tableau;
        // A fill would flicker against a floor that is nearly where it was.
        const bool isStatic = recorded_->playback->bodyDefOf(body.recorded)->properties.type == BodyType::Static;
        for (const Surface& surface : tableau.timeline->surfacesBelow(body.recorded)) {
            if (!tableau.appearances[surface.occurrence].visible)
                continue;
            const Shape& shape = surface.shape;
            const bool isWired = shape.type != ShapeType::Mesh || shape.mesh->triangles.size() <= mostWiredTriangles;
            Placement frame = shape.meshPlacement(tableau.placements[surface.occurrence]);
            frame.pose = body.shift * frame.pose;
            picture.figures.push_back({shape, frame, toRgba(captureGhostColor(), isStatic && isWired ? 0 : 0.25),
                                       toRgba(captureGhostColor(), isWired ? 0.7 : 0)});
        }
    }

    const DriftWatch& watch_;
    std::optional<Moment> recorded_;
};

} // namespace

QColor captureGhostColor() {
    return {theme().isDark ? QRgb{0x8fe9ff} : QRgb{0x0a7ea4}};
}

std::unique_ptr<PhysicsOverlay> captureGhostOverlay(const DriftWatch& watch) {
    return std::make_unique<CaptureGhost>(watch);
}

} // namespace orrery
