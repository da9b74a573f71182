#pragma once

#include "viewer/script_log/log_focus.h"
#include "viewer/viewport/layer.h"

namespace orrery {

/// Draws the queries that scripts make in the step at the playhead, and what they have just printed.
class LogLayer : public ViewportLayer {
    Q_OBJECT
public:
    explicit LogLayer(LogFocus& focus);

    bool isShown() const { return isShown_; }
    void setShown(bool isShown);
    void paint(QPainter& painter, const Picture& picture) override;

private:
    void paintQueries(QPainter& painter, const Picture& picture, double time) const;

    LogFocus& focus_;
    bool isShown_ = true;
};

} // namespace orrery
