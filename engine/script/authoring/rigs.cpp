#include "engine/authoring/create.h"
#include "engine/authoring/rigs/ragdoll.h"
#include "engine/authoring/rigs/vehicle.h"
#include "engine/script/authoring/scene_host.h"
#include "engine/script/values.h"

namespace orrery::lua {

void openRigs(Call& opening, SceneHost& host) {
    Vm& vm = opening.vm();
    vm.define({"Scene.AddVehicle", "(parent?: GameObject): GameObject",
               "Adds a car that faces +X. Key or set its `vehicle.throttle`, `vehicle.steer` and `vehicle.brake`."},
              [&host](Call& call) {
                  const Path parent = parentAt(call, host, 1);
                  return giveEdited(call, host,
                                    insertScene(call.must(host.scene()), newVehicle(), parent, RelativeTo::Parent));
              });
    defineMethod(vm, host,
                 {"MakeRagdoll", "(time?: number, mass?: number)",
                  "Gives a skinned model bodies and joints. It follows its clip until that time, or 0, and goes limp."},
                 [&host](Call& call, Handle object) {
                     const double time = call.has(2) ? timeAt(call, 2) : 0;
                     const auto mass = call.has(3) ? std::optional(call.number(3)) : std::nullopt;
                     call.must(host.replace(makeRagdoll(call.must(host.scene()), host.pathAt(object), time, mass)));
                     return 0;
                 });
    defineMethod(vm, host, {"GoLimp", "(time: number)", "Changes when a ragdoll goes limp."},
                 [&host](Call& call, Handle object) {
                     call.must(host.replace(goLimpAt(call.must(host.scene()), host.pathAt(object), timeAt(call, 2))));
                     return 0;
                 });
    defineMethod(vm, host, {"RemoveRagdoll", "()", "Takes away a ragdoll's bodies and joints."},
                 [&host](Call& call, Handle object) {
                     call.must(host.replace(removeRagdoll(call.must(host.scene()), host.pathAt(object))));
                     return 0;
                 });
}

} // namespace orrery::lua
