#pragma once

#include "engine/core/result.h"
#include "viewer/render/picture.h"

namespace orrery::cli {

struct TimeRange {
    double start = 0;
    double end = 0;
    std::optional<double> step;
};

struct BackdropChoice {
    bool isDark = true;
    std::optional<Vec3f> color;
};

/// Like those of readers.h.
Result<TimeRange> readTimeRange(const std::string& text);
Result<double> readFps(const std::string& text);
Result<Shading> readShading(const std::string& text);
Result<BackdropChoice> readBackdrop(const std::string& text);
/// What is wrong with the name of an overlay, or nothing.
std::string faultOfOverlay(const std::string& name);

} // namespace orrery::cli
