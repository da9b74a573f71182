#include "engine/plan/body_parts.h"
#include "engine/playback/script_effects.h"
#include "viewer/overlays/physics_overlay.h"
#include "viewer/overlays/shown_bodies.h"
#include "viewer/qt_text.h"
#include "viewer/viewport/marks.h"
#include "viewer/viewport/overlay_choice.h"

namespace orrery {
namespace {

constexpr std::size_t mostGhosts = 400;
constexpr std::size_t mostWiredTriangles = 300;
constexpr std::size_t mostNotes = 3;

struct Ghost {
    std::size_t occurrence = noIndex; // In the current scene, if it is there.
    Pose pose;                        // Where the ghost is.
    std::size_t other = 0;
    Pose shift;
    bool isStatic = false;
};

void addFigures(Picture& picture, const Moment& other, const Ghost& ghost) {
    const Tableau& tableau = other.tableau;
    const auto add = [&](const Shape& shape, Placement frame) {
        // A fill would flicker against a floor that is nearly where it was.
        const bool isWired = shape.type != ShapeType::Mesh || shape.mesh->triangles.size() <= mostWiredTriangles;
        frame.pose = ghost.shift * frame.pose;
        picture.figures.push_back({shape, frame, toRgba(overlayColors().ghost, ghost.isStatic && isWired ? 0 : 0.3),
                                   toRgba(overlayColors().ghost, isWired ? 0.85 : 0)});
    };
    const std::size_t before = picture.figures.size();
    const auto addSurface = [&](std::size_t occurrence) {
        const auto below = tableau.timeline->surfacesBelow(occurrence);
        if (below.empty() || below.front().occurrence != occurrence || !tableau.appearances[occurrence].visible)
            return;
        const Shape& shape = tableau.shapeOf(below.front());
        add(shape, shape.meshPlacement(tableau.placements[occurrence]));
    };
    addSurface(ghost.other);
    forEachPart(other.playback->occurrences(), ghost.other, addSurface);
    if (picture.figures.size() == before)
        for (const ColliderPart& part : other.colliderOf(ghost.other)->parts)
            add(part.shape, part.meshPlacement(tableau.placements[ghost.other].pose));
}

class GhostOverlay final : public PhysicsOverlay {
public:
    explicit GhostOverlay(std::function<Ghosts()> source) : source_(std::move(source)) {}

    void decorate(Picture& picture, Legend& legend) override {
        const auto [all, areOfBaseline] = source_();
        if (all.empty())
            return rest();
        const Moment& own = *picture.moment;
        const Moment& other = momentOf(all.front().other().playback, picture);
        const QString name = nameOf(all.front(), areOfBaseline);

        std::vector<Ghost> ghosts;
        QStringList notes;
        for (const Comparison& comparison : all) {
            if (picture.onlyWorld != noIndex && picture.onlyWorld != comparison.own().world)
                continue;
            if (!other.worlds[comparison.other().world].ready) {
                notes << toQt(fmt::format("No ghost: {} is recorded only to {:.2f} s", comparison.other().name(),
                                          comparison.other().played().recordedUntil()));
                continue;
            }
            const Pose shift = comparison.ownFromOther(own, other);
            const auto def = defAt(comparison.other().played(), other.tableau.time.value_or(0));
            for (const auto [now, was] : comparison.differingBodies(own, other))
                ghosts.push_back({now, shift * other.tableau.placements[was].pose, was, shift,
                                  def->bodies[other.playback->bodyOf[was]].properties.type == BodyType::Static});
        }

        if (!ghosts.empty())
            legend.add(Legend::Mark::Swatch, overlayColors().ghost, name);
        else if (notes.isEmpty())
            legend.addNote(name + ": the same at this time");
        for (const QString& note : notes.mid(0, mostNotes))
            legend.addNote(note);
        keepNearest(ghosts, mostGhosts, picture, "Ghosts", legend);
        for (const Ghost& ghost : ghosts)
            addFigures(picture, other, ghost);
    }

    void rest() override { other_.reset(); }

    void describe(OverlayChoice& choice) const override {
        const auto [all, areOfBaseline] = source_();
        choice.comparisons = std::vector(all.begin(), all.end());
        choice.comparesBaseline = areOfBaseline;
    }

private:
    const Moment& momentOf(const std::shared_ptr<const Playback>& playback, const Picture& picture) {
        const Moment& own = *picture.moment;
        if (playback == own.playback) {
            rest();
            return *picture.moment;
        }
        if (!other_ || other_->playback != playback || other_->tableau.time != own.tableau.time || !other_->isReady())
            other_ = std::make_unique<Moment>(Moment::of(playback, own.tableau.time));
        return *other_;
    }

    static QString nameOf(const Comparison& comparison, bool isOfBaseline) {
        if (comparison.own().playback == comparison.other().playback)
            return toQt(comparison.other().name() + " in " + comparison.own().name());
        return isOfBaseline ? "The baseline" : "Before the edit";
    }

    std::function<Ghosts()> source_;
    std::unique_ptr<Moment> other_;
};

} // namespace

std::unique_ptr<PhysicsOverlay> ghostOverlay(std::function<Ghosts()> source) {
    return std::make_unique<GhostOverlay>(std::move(source));
}

} // namespace orrery
