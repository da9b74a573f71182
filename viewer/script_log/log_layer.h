#pragma once

#include "viewer/script_log/log_focus.h"
#include "viewer/viewport/layer.h"

namespace orrery {

/// Draws the queries that scripts make in the step at the playhead, and what they have just printed.
class LogLayer : public ViewportLayer {
    Q_OBJECT
public:
    explicit LogLayer(LogFocus& focus);
    /// With a row in focus that never changes.
    explicit LogLayer(const std::optional<LogRow>& focus);

    bool isShown() const { return isShown_; }
    void setShown(bool isShown);
    void paint(QPainter& painter, const Picture& picture) override;
    void describe(OverlayChoice& choice) const override;

private:
    void paintQueries(QPainter& painter, const Picture& picture, double time) const;

    std::function<std::optional<LogRow>()> focus_;
    bool isShown_ = true;
};

} // namespace orrery
