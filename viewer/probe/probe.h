#pragma once

#include "engine/simulation/raycast.h"
#include "viewer/viewport/layer.h"
#include "viewer/workspace.h"

namespace orrery {

/// A ray that stays where it was cast, and is cast again at whatever moment the window shows.
class Probe : public ViewportLayer {
    Q_OBJECT
public:
    explicit Probe(Workspace& workspace);

    const std::optional<Ray>& ray() const { return ray_; }
    /// Empty without a ray. Its occurrences are those of the workspace's playback.
    const Result<QueryResult>& result();
    void setRay(const std::optional<Ray>& ray);

    void paint(QPainter& painter, const Picture& picture) override;

signals:
    void changed();

private:
    void forgetResult();

    Workspace& workspace_;
    std::optional<Ray> ray_;
    std::optional<Result<QueryResult>> result_;
};

} // namespace orrery
