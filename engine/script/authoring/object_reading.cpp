#include "engine/scene/attributes/node.h"
#include "engine/scene/hierarchy/hierarchy.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/script/authoring/scene_host.h"
#include "engine/script/values.h"
#include "engine/stage/readings.h"

namespace orrery::lua {
namespace {

bool wantsComponents(Call& call, int index) {
    return !call.has(index) || call.flag(index);
}

/// Through the first parent of each node.
Path firstPathTo(const Scene& scene, NodeId node) {
    Path path{node};
    while (!scene.parentsOf(path.back()).empty())
        path.push_back(scene.parentsOf(path.back()).front());
    std::ranges::reverse(path);
    return path;
}

int giveChildren(Call& call, SceneHost& host, Handle object) {
    std::vector<Handle> children = host.childrenOf(object);
    if (!wantsComponents(call, 2))
        std::erase_if(children, [&](Handle child) { return host.nodeOf(child).get(attr::component); });
    return call.giveList(children, [&](Handle child) { pushObject(call, child); });
}

int giveParents(Call& call, SceneHost& host, Handle object) {
    const Scene scene = call.must(host.scene());
    const Path path = host.pathAt(object);
    return call.giveList(scene.parentsOf(path.back()), [&](NodeId parent) {
        const Path own = parentPath(path);
        pushObject(call, host.handleOf(nodeAt(own) == parent ? own : firstPathTo(scene, parent)));
    });
}

int giveAttributes(Call& call, SceneHost& host, Handle object) {
    Readings readings;
    const auto read = [&] { readings = call.must(host.readingsOf(object)); };
    if (call.has(2))
        call.must(host.materialize(timeAt(call, 2), read));
    else
        read();
    lua_newtable(call.state());
    for (const Reading& reading : readings) {
        call.push(reading.attribute->name);
        pushValue(call, *reading.attribute, reading.value);
        lua_rawset(call.state(), -3);
    }
    return 1;
}

int giveIndex(Call& call, SceneHost& host) {
    using hierarchy::Components;
    const Scene scene = call.must(host.scene());
    const auto nodes = hierarchy::index(scene, wantsComponents(call, 1) ? Components::Shown : Components::Hidden);
    lua_newtable(call.state());
    for (const auto& [id, node] : nodes) {
        pushObject(call, host.handleOf(firstPathTo(scene, id)));
        lua_rawseti(call.state(), -2, numberOf(id));
    }
    return 1;
}

} // namespace

void openObjectReading(Call& call, SceneHost& host) {
    const auto define = [&](Entry entry, int (*method)(Call&, SceneHost&, Handle)) {
        defineMethod(call.vm(), host, std::move(entry),
                     [&host, method](Call& own, Handle object) { return method(own, host, object); });
    };
    define({"Children", "(components?: boolean): GameObject[]", "In order. With false, its components are left out."},
           giveChildren);
    define({"Parents", "(): GameObject[]", "One for each parent of its node, in order of ID."}, giveParents);
    define({"Attributes", "(time?: number): table<string, any>",
            "By name, all that apply to it or are set on it: now, or at that time."},
           giveAttributes);
    call.vm().define({"Scene.Index", "(components?: boolean): table<integer, GameObject>",
                      "Every node by its ID. With false, components are left out."},
                     [&host](Call& own) { return giveIndex(own, host); });
}

} // namespace orrery::lua
