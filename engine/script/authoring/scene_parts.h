#pragma once

#include "engine/scene/structures.h"
#include "engine/script/authoring/scene_host.h"

/// The immutable parts of a scene value, as Lua holds them.
namespace orrery::lua {

struct StructureSpec : NodeSpec {};
struct EndpointSpec : NodeSpec {};

template <>
inline constexpr const char* typeName<Scene> = "SceneValue";
template <>
inline constexpr const char* typeName<StructureSpec> = "Structure";
template <>
inline constexpr const char* typeName<EndpointSpec> = "Endpoint";
template <>
inline constexpr const char* typeName<MaterialSpec> = "Material";
template <>
inline constexpr const char* typeName<Versions> = "SceneVersions";

void openSceneParts(Call& call, SceneHost& host);
/// After `SceneValue` is defined.
void openSnapshotValues(Call& library, SceneHost& host);

/// Pushes a field of a table that may be left out, and returns its index.
int option(Call& call, int table, const char* name);
/// Refuses anything but nil, or a table without other keys.
void checkFields(Call& call, int table, const std::vector<std::string_view>& names);
/// Like `Call::forEachItem`, for a list that may be left out.
void forEachListed(Call& call, int list, std::string_view items, const std::function<void(int, std::int64_t)>& visit);
/// From the table's `versions`, or else from its `topology_version` and the like.
Versions versionsIn(Call& call, int table);
/// An empty table for none.
int giveMetadata(Call& call, const std::string& metadata);

/// Each of these takes the value itself, or a table to make it from.
MaterialSpec materialSpecAt(Call& call, SceneHost& host, int index);
/// The error for anything else calls it `what`.
template <class Spec>
NodeSpec specAt(Call& call, SceneHost& host, int index, const Scene& scene, std::string_view what);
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

/// `Versions()`, and `TopologyVersion()` and its like.
template <class T>
void defineVersionMethods(Vm& vm, Versions (*versionsOf)(const T&)) {
    vm.define({fmt::format("{}:Versions", typeName<T>), "(): SceneVersions", "Its four counters."},
              [versionsOf](Call& call) { return call.give(versionsOf(call.boxed<T>(1))); });
    for (const auto& each : versionCounters()) {
        const char initial = static_cast<char>(each.first[0] - 'a' + 'A');
        vm.define({fmt::format("{}:{}{}Version", typeName<T>, initial, each.first.substr(1)), "(): integer",
                   "That counter alone."},
                  [versionsOf, each](Call& call) { return call.give(versionsOf(call.boxed<T>(1)).*each.second); });
    }
}

} // namespace orrery::lua
