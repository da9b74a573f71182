#pragma once

#include "engine/analysis/script_log.h"
#include "engine/playback/comparison.h"
#include "engine/playback/queries/aimed_probe.h"
#include "viewer/viewport/overlay_kind.h"

namespace orrery {

/// Overlays as a value, with what each is about, for drawing them away from the window. It is of one playback.
struct OverlayChoice {
    OverlayKinds shown;
    ColorBy colorBy = ColorBy::Material;
    std::vector<Comparison> comparisons; // Of the ghosts.
    bool comparesBaseline = false;
    std::size_t transmitter = noIndex; // Whose line of sight is shown.
    std::optional<AimedProbe> probe;   // These two are drawn in full.
    std::optional<LogRow> logRow;

    bool shows(OverlayKind kind) const { return shown.contains(kind); }
    void showIf(OverlayKind kind, bool isShown) {
        if (isShown)
            shown.insert(kind);
    }
};

} // namespace orrery
