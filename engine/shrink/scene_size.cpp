#include "engine/shrink/scene_size.h"

#include "engine/core/text.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/hierarchy/occurrences.h"

namespace orrery::shrinking {

SceneSize SceneSize::of(const Scene& scene) {
    const Occurrences occurrences(scene);
    SceneSize size{.nodes = occurrences.size(), .duration = scene.settings().get(attr::duration)};
    for (std::size_t index = 0; index < occurrences.size(); ++index) {
        const Node& node = *occurrences[index].node;
        size.bodies += node.collides() ? 1U : 0U;
        size.joints += node.type == NodeType::Joint ? 1U : 0U;
        size.scripts += node.hasScript() ? 1U : 0U;
        for (const Track& track : node.tracks)
            size.keys += track.clip == noNode ? track.keys.size() : 0;
        for (const Channel& channel : node.channels)
            size.keys += channel.track.keys.size();
    }
    return size;
}

std::string SceneSize::text() const {
    std::string text = formatCount(bodies, "body", "bodies");
    for (const auto& [count, one, many] :
         {std::tuple(joints, "joint", "joints"), {scripts, "script", "scripts"}, {keys, "key", "keys"}})
        if (count > 0)
            text += ", " + formatCount(count, one, many);
    return fmt::format("{} and {} s", text, formatNumber(duration));
}

} // namespace orrery::shrinking
