#include "engine/authoring/animation/clip_edits.h"

#include "engine/authoring/checks.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/clips.h"
#include "engine/scene/edits.h"

#include <algorithm>

namespace orrery {

Result<Scene> setClipPlaying(const Scene& scene, NodeId clip, bool plays) {
    ORRERY_TRY(checkNodes(scene, {&clip, 1}));
    SceneBuilder draft(scene);
    draft.edit(clip).set(attr::clipPlays, plays);
    if (plays)
        draft.settings().set(attr::duration,
                             std::clamp(ClipTiming::of(scene.node(clip)).end(), scene.settings().get(attr::duration),
                                        attr::duration.range.max));
    return draft.freeze();
}

Result<Scene> stretchClip(const Scene& scene, NodeId clip, double end) {
    ORRERY_TRY(checkNodes(scene, {&clip, 1}));
    const double length = clipLength(scene.node(clip));
    if (length == 0)
        return fail("{} is a single pose, and has no length", quotedName(scene, clip));
    const auto [slowest, fastest] = attr::clipSpeed.range;
    const double span = std::max(end - scene.node(clip).get(attr::clipOffset), length / fastest);
    return setAttribute(scene, clip, attr::clipSpeed, std::clamp(length / span, slowest, fastest));
}

} // namespace orrery
