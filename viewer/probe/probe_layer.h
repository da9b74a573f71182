#pragma once

#include "engine/playback/queries/aimed_probe.h"
#include "viewer/viewport/layer.h"

namespace orrery {

class Probe;

/// Draws every pinned probe in the colour of its outcome, and one probe with all that it hits and skips.
class ProbeLayer : public ViewportLayer {
public:
    /// That one is the window's.
    explicit ProbeLayer(Probe& probe);
    explicit ProbeLayer(const std::optional<AimedProbe>& fixed) : fixed_(fixed) {}

    void paint(QPainter& painter, const Picture& picture) override;
    void describe(OverlayChoice& choice) const override;

private:
    struct Answer {
        std::size_t probe = 0;
        Query query;
        Result<QueryResult> result;
    };

    std::optional<AimedProbe> inFocus() const;
    const std::vector<Answer>& pinnedAnswers(const std::shared_ptr<const Moment>& moment);

    Probe* probe_ = nullptr;
    std::optional<AimedProbe> fixed_;
    std::weak_ptr<const Moment> answered_;
    std::vector<Answer> pinned_;
};

} // namespace orrery
