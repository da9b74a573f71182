#pragma once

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

struct RenderOptions {
    std::string output;
    std::optional<TimeRange> time;
    std::optional<double> fps;
    Vec2 size{1280, 720};
    std::optional<std::string> camera;
    std::optional<std::string> world;
    Shading shading = Shading::Shaded;
    bool shadows = true;
    BackdropChoice backdrop;
    bool transparent = false;

    std::vector<std::string> overlays;
    bool grid = false;
    bool colliders = false;
    std::vector<std::string> selected;
    std::optional<std::string> baseline;
    std::optional<std::string> ghostWorld;
};

/// Like those of readers.h.
Result<TimeRange> readTimeRange(const std::string& text);
Result<double> readFps(const std::string& text);
Result<Shading> readShading(const std::string& text);
Result<BackdropChoice> readBackdrop(const std::string& text);
/// What is wrong with the name of an overlay, or nothing.
std::string faultOfOverlay(const std::string& name);

} // namespace orrery::cli
