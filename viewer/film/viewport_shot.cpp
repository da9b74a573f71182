#include "viewer/film/viewport_shot.h"

#include "viewer/theme.h"
#include "viewer/viewport/viewport.h"

namespace orrery {

Shot shotOf(Viewport& viewport) {
    Workspace& workspace = viewport.workspace();
    const double time = workspace.playhead().time();
    return {.playback = workspace.playback(),
            .times = {time, time},
            .size = viewport.size() * viewport.devicePixelRatioF(),
            .camera = workspace.occurrences().find(viewport.navigator().camera()),
            .view = viewport.view(),
            .onlyWorld = workspace.shownWorld(),
            .shading = viewport.shading(),
            .shadows = viewport.overlays().shadows,
            .isDark = theme().isDark,
            .overlays = viewport.overlayChoice(),
            .overlayScale = viewport.devicePixelRatioF(),
            .gridFrame = viewport.navigator().plane().value_or(Pose()),
            .selected = workspace.selectedOccurrences(),
            .outlinesSelected = true};
}

} // namespace orrery
