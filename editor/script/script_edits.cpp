#include "editor/script/script_edits.h"

#include "engine/scene/attributes/script.h"
#include "engine/scene/scene_builder.h"

namespace orrery {
namespace {

constexpr auto firstScript = R"(-- Parameters show in the inspector.
Script.Parameters = {reach = 1, groundMask = -1}

function Script.Start(self)
    self.isGrounded = false
end

-- Runs before every physics step.
function Script.Update(self, dt)
    local from = self.object:Position()
    local hit = Physics.Raycast(
        from, Vector3.down, self.groundMask, self.reach
    )
    if hit and not self.isGrounded then
        print("ground below", hit.distance)
    end
    self.isGrounded = hit ~= nil
end
)";

} // namespace

Result<Scene> addScripts(const Scene& scene, std::span<const NodeId> nodes) {
    SceneBuilder draft(scene);
    for (const NodeId id : nodes)
        if (!scene.node(id).hasScript())
            draft.edit(id).set(attr::scriptSource, std::string(firstScript));
    return draft.freeze();
}

Result<Scene> removeScripts(const Scene& scene, std::span<const NodeId> nodes) {
    SceneBuilder draft(scene);
    for (const NodeId id : nodes)
        for (const auto* attribute : {&attr::scriptSource, &attr::scriptFile, &attr::scriptParameters})
            draft.edit(id).attributes.reset(*attribute);
    return draft.freeze();
}

} // namespace orrery
