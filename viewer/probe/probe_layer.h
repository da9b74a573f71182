#pragma once

#include "viewer/probe/probe.h"
#include "viewer/viewport/layer.h"

namespace orrery {

/// Draws every pinned probe in the colour of its outcome, and the panel's probe with all that it hits and skips.
class ProbeLayer : public ViewportLayer {
public:
    explicit ProbeLayer(Probe& probe);

    void paint(QPainter& painter, const Picture& picture) override;

private:
    struct Answer {
        std::size_t probe = 0;
        Query query;
        Result<QueryResult> result;
    };

    const std::vector<Answer>& pinnedAnswers();

    Probe& probe_;
    std::optional<std::vector<Answer>> pinned_; // At the playhead.
};

} // namespace orrery
