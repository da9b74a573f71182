#pragma once

#include "viewer/film/frame_times.h"
#include "viewer/render/picture.h"
#include "viewer/viewport/overlay_choice.h"

#include <QSize>

namespace orrery {

/// All that an image or a video is made from. It is a value, so no later edit reaches it.
struct Shot {
    std::shared_ptr<const Playback> playback; // The indices below are its own.
    ImageTimes times;
    double fps = 30; // At which a video plays its frames.
    QSize size{1280, 720};

    std::size_t camera = noIndex;
    std::optional<View> view; // A camera comes first. With neither, it frames the scene over all of its times.
    std::size_t onlyWorld = noIndex;

    Shading shading = Shading::Shaded;
    bool shadows = true;
    bool isDark = true;            // The theme of the backdrop and the overlays.
    std::optional<Vec3f> backdrop; // One sRGB colour instead of the theme's.
    bool transparent = false;

    OverlayChoice overlays;
    std::shared_ptr<const Playback> awaited; // That of the ghosts, if it is being simulated too.
    std::optional<double> overlayScale;      // By default they grow with the frame, once its shorter side passes 720.
    Pose gridFrame;
    std::vector<std::size_t> selected; // Overlays favour these.
    bool outlinesSelected = false;

    /// How far to ask for the simulation before rendering. Some overlays look ahead of the last frame.
    double simulatedUntil() const;
};

/// The overlays without which some of a scene is not seen at all: the bones of a skeleton that has no mesh.
OverlayChoice leastOverlays(const Timeline& timeline);

} // namespace orrery
