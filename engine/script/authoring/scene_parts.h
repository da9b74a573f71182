#pragma once

#include "engine/scene/structures.h"
#include "engine/script/authoring/scene_host.h"

/// The immutable parts of a scene value, as Lua holds them.
namespace orrery::lua {

struct StructureSpec : NodeSpec {};
struct EndpointSpec : NodeSpec {};

template <>
inline constexpr const char* typeName<StructureSpec> = "Structure";
template <>
inline constexpr const char* typeName<EndpointSpec> = "Endpoint";
template <>
inline constexpr const char* typeName<MaterialSpec> = "Material";
template <>
inline constexpr const char* typeName<Versions> = "SceneVersions";

void openSceneParts(Call& call, SceneHost& host);

/// Each of these takes the value itself, or a table to make it from.
MaterialSpec materialSpecAt(Call& call, SceneHost& host, int index);
/// A list of structures or of endpoints, or nil for none. A `material` that is a number is looked up in the scene.
template <class Spec>
std::vector<NodeSpec> specsAt(Call& call, SceneHost& host, int index, const Scene& scene);
/// From a table of `heights`, which is a list of rows, and a `scale`. Nil gives nothing.
std::optional<PhaseScreen> phaseScreenAt(Call& call, int index);
void pushPhaseScreen(Call& call, const std::optional<PhaseScreen>& screen);

Function refusalToChange(std::string_view type);

/// The metamethods of a value that is read by its fields. `pushField` returns 0 for a name that it does not know.
template <Boxed T>
std::vector<std::pair<const char*, Function>>
readOnly(std::function<int(Call&, const T&, std::string_view)> pushField) {
    return {{"__index",
             [pushField = std::move(pushField)](Call& call) {
                 if (pushField(call, call.boxed<T>(1), call.text(2)) == 0)
                     call.raise("a {} has no field or method \"{}\"", typeName<T>, call.text(2));
                 return 1;
             }},
            {"__newindex", refusalToChange(typeName<T>)}};
}

} // namespace orrery::lua
