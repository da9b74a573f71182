#include "engine/authoring/physics/bake.h"
#include "engine/authoring/physics/physics_edits.h"
#include "engine/authoring/structure.h"
#include "engine/authoring/transform.h"
#include "engine/scene/attributes/settings.h"
#include "engine/script/authoring/scene_host.h"
#include "engine/script/values.h"
#include "engine/timeline/surfaces.h"

namespace orrery::lua {
namespace {

/// Gets the current scene, and the object as a list of one path.
using Edit = std::function<int(Call&, const Scene&, std::span<const Path>)>;

void defineEdit(Vm& vm, SceneHost& host, Entry entry, Edit edit) {
    defineMethod(vm, host, std::move(entry), [&host, edit = std::move(edit)](Call& call, Handle object) {
        const std::array paths{host.pathAt(object)};
        return edit(call, call.must(host.scene()), paths);
    });
}

/// For an edit that selects the object where it is afterwards.
int follow(Call& call, SceneHost& host, const Path& before, const Result<Edited>& edited) {
    const Edited result = call.must(edited);
    call.must(host.replace(result.scene));
    if (!result.selection.empty())
        host.move(before, result.selection.front());
    return 0;
}

std::shared_ptr<const Moment> momentAt(Call& call, SceneHost& host, int index) {
    std::shared_ptr<const Moment> moment;
    call.must(host.materialize(timeAt(call, index), [&] { moment = call.must(host.moment()); }));
    return moment;
}

void openStructure(Vm& vm, SceneHost& host) {
    defineMethod(vm, host, {"Id", "(): integer", "That of its node, which every path to the node shares."},
                 [&host](Call& call, Handle object) { return call.give(numberOf(host.pathAt(object).back())); });
    defineMethod(vm, host, {"SetName", "(name: string)", "Renames its node."}, [&host](Call& call, Handle object) {
        const std::string name(call.text(2));
        jsonAt(call, 2); // Refuses what is not UTF-8.
        call.must(host.changeNode(object, [&](Node& node) { node.name = name; }));
        return 0;
    });
    defineEdit(vm, host, {"World", "(): string", "The name of its physics world."},
               [](Call& call, const Scene& scene, auto paths) {
                   return call.give(worldName(scene, worldAt(scene, paths[0])));
               });
    defineEdit(vm, host, {"SetParent", "(parent: GameObject|nil)", "Moves it in the hierarchy, and not in the scene."},
               [&host](Call& call, const Scene& scene, auto paths) {
                   return follow(call, host, paths[0],
                                 reparent(scene, paths, parentAt(call, host, 2), noIndex, 0, OwnJoints::Stay));
               });
    defineEdit(vm, host,
               {"Link", "(parent: GameObject): GameObject",
                "Gives its node one more parent, and returns that occurrence. A root just becomes a child."},
               [&host](Call& call, const Scene& scene, auto paths) {
                   const Path parent = host.pathAt(liveObjectAt(call, host, 2));
                   const Edited edited = call.must(link(scene, paths, parent));
                   if (paths[0].size() == 1)
                       follow(call, host, paths[0], edited);
                   return giveEdited(call, host, edited);
               });
    defineEdit(vm, host, {"Duplicate", "(): GameObject", "A deep copy, next to it."},
               [&host](Call& call, const Scene& scene, auto paths) {
                   return giveEdited(call, host, duplicate(scene, paths, OwnJoints::Stay));
               });
    defineEdit(vm, host, {"MakeUnique", "()", "Gives this path its own copy of a shared node."},
               [&host](Call& call, const Scene& scene, auto paths) {
                   return follow(call, host, paths[0], makeUnique(scene, paths[0]));
               });
    defineEdit(vm, host,
               {"DestroyEverywhere", "()", "Removes its node from every parent. `Destroy` removes this path alone."},
               [&host](Call& call, const Scene& scene, auto paths) {
                   call.must(host.replace(call.must(deleteEverywhere(scene, paths, OwnJoints::Stay)).scene));
                   return 0;
               });
}

void openPlacing(Vm& vm, SceneHost& host) {
    defineEdit(
        vm, host,
        {"Bounds", "(): Vector3|nil, Vector3|nil", "The lowest and highest corner of what is visible at and below it."},
        [&host](Call& call, const Scene&, auto paths) {
            const auto moment = call.must(host.moment());
            const Bounds bounds = visibleExtent(moment->tableau, moment->playback->occurrences().find(paths[0])).bounds;
            return bounds.isEmpty() ? call.give(nullptr) : call.give(bounds.min, bounds.max);
        });
    defineEdit(vm, host, {"DropToSurface", "()", "Rests it on what is visible below it, or else on y = 0."},
               [&host](Call& call, const Scene& scene, auto paths) {
                   call.must(host.replace(
                       dropToSurface(std::make_shared<Timeline>(scene)->at(0.0), paths, {}, OwnJoints::Stay)));
                   return 0;
               });
    defineEdit(
        vm, host,
        {"Push", "(time: number, impulse: Vector3, point?: Vector3): GameObject",
         "Stores an impulse on a dynamic body, at a point in the scene or else at its centre of mass."},
        [&host](Call& call, const Scene&, auto paths) {
            const auto moment = momentAt(call, host, 2);
            const std::size_t body = moment->playback->occurrences().find(paths[0]);
            call.must(checkPushable(moment->tableau, body));
            const Vec3 centre = moment->tableau.placements[body].pose.apply(moment->colliderOf(body)->mass.centre);
            return giveEdited(call, host,
                              addPush(moment->tableau, body, call.has(4) ? call.vector(4) : centre, call.vector(3)));
        });
    defineEdit(vm, host,
               {"UseAsStart", "(time: number)", "The bodies at and below it start where they are at that time."},
               [&host](Call& call, const Scene&, auto paths) {
                   call.must(host.replace(call.must(useAsStart(*momentAt(call, host, 2), paths)).scene));
                   return 0;
               });
    defineEdit(vm, host, {"Bake", "()", "Turns the simulated motion at and below it into keys."},
               [&host](Call& call, const Scene& scene, auto paths) {
                   const auto playback = call.must(host.simulate(scene.settings().get(attr::duration)));
                   call.must(host.replace(call.must(bakeToKeys(playback, paths)).scene));
                   return 0;
               });
}

} // namespace

void openObjectEditing(Call& call, SceneHost& host) {
    openStructure(call.vm(), host);
    openPlacing(call.vm(), host);
}

} // namespace orrery::lua
