#pragma once

#include "viewer/endpoints/coverage.h"
#include "viewer/endpoints/latest_answer.h"
#include "viewer/endpoints/transmitter_choice.h"
#include "viewer/overlays/physics_overlay.h"

namespace orrery {

/// The lines from the chosen transmitter to each receiver, and its coverage map on each grid.
class SightOverlay final : public QObject, public PhysicsOverlay {
    Q_OBJECT
public:
    SightOverlay(Workspace& workspace, const TransmitterChoice& choice);
    /// For one transmitter, or `noIndex`. It works out each answer before it draws.
    explicit SightOverlay(std::size_t transmitter);

    void decorate(Picture& picture, Legend& legend) override;
    void paint(QPainter& painter, const Picture& picture, Legend& legend) override;
    void rest() override;
    void describe(OverlayChoice& choice) const override;

    /// As they were last drawn.
    const std::vector<SightLine>& lines() const { return lines_.answer(); }
    const std::vector<CoverageMap>& maps() const { return maps_.answer(); }

signals:
    /// The viewport has to be drawn again.
    void changed();

private:
    void follow(const SightQuestion& question);
    void explain(Legend& legend) const;

    std::function<std::size_t()> transmitter_;
    SightQuestion question_; // It has no moment while nothing is shown.
    Digest coverageDigest_;
    LatestAnswer<SightQuestion, std::vector<SightLine>> lines_;
    LatestAnswer<Digest, std::vector<CoverageMap>> maps_;
};

} // namespace orrery
