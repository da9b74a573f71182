#pragma once

#include "engine/analysis/log/lasting_drawings.h"
#include "engine/analysis/log/recent_steps.h"
#include "viewer/analysis/scan_runner.h"
#include "viewer/script_log/log_focus.h"
#include "viewer/viewport/layer.h"

namespace orrery {

/// Draws the queries that scripts make in the step at the playhead, and what they have just printed, drawn,
/// pushed and teleported.
class LogLayer : public ViewportLayer {
    Q_OBJECT
public:
    static constexpr double recentSeconds = 1;

    explicit LogLayer(LogFocus& focus);
    /// With a row in focus that never changes.
    explicit LogLayer(const std::optional<LogRow>& focus);

    bool isShown() const { return isShown_; }
    void setShown(bool isShown);
    void paint(QPainter& painter, const Picture& picture) override;
    void describe(OverlayChoice& choice) const override;

private:
    void scanDrawings(const Workspace& workspace, bool hasGrown);
    void awaitDrawings(const std::shared_ptr<const Playback>& playback);
    void paintQueries(QPainter& painter, const Picture& picture, double time) const;

    std::function<std::optional<LogRow>()> focus_;
    bool isShown_ = true;
    RecentSteps recent_{recentSeconds};
    std::vector<LastingDrawing> lasting_; // Those that outlast the recent steps.
    std::unique_ptr<ScanRunner> runner_;  // The window finds them with this,
    std::unique_ptr<DrawingScan> scan_;   // and a render with this.
};

} // namespace orrery
