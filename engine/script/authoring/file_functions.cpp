#include "engine/authoring/create.h"
#include "engine/capture/fork/fork.h"
#include "engine/capture/growth.h"
#include "engine/capture/stand_ins.h"
#include "engine/io/export/export_formats.h"
#include "engine/io/export/model_export.h"
#include "engine/scene/sources.h"
#include "engine/script/authoring/scene_parts.h"
#include "engine/script/libraries.h"

#include <QFileInfo>

namespace orrery::lua {
namespace {

Scene withWarningsPrinted(const SceneHost& host, const LoadedScene& loaded) {
    for (const std::string& warning : loaded.warnings)
        host.print("warning: " + warning);
    return loaded.scene;
}

Scene openFile(Call& call, SceneHost& host) {
    return withWarningsPrinted(host, call.must(host.files.open(host.files.pathOf(call.text(1)))));
}

int reimportModels(Call& call, SceneHost& host) {
    if (call.has(2) && !call.has(1))
        call.raise("say which model the file is for");
    LoadedScene merged{call.must(host.scene())};
    std::vector<NodeId> tops = importedModels(merged.scene);
    if (call.has(1)) {
        const Path top = modelAround(merged.scene, parentAt(call, host, 1));
        if (top.empty())
            call.raise("that object is not part of an imported model");
        tops = {top.back()};
    }
    for (const NodeId top : tops) {
        ModelSource source = ModelSource::of(merged.scene.node(top));
        if (call.has(2)) {
            source.file = QFileInfo(host.files.pathOf(call.text(2))).absoluteFilePath();
            host.files.allowSource(source.file);
        }
        const LoadedScene fresh = call.must(host.files.importAgain(source));
        merged.scene =
            call.must(updateFromSource(merged.scene, top, withWarningsPrinted(host, fresh), merged.warnings));
    }
    call.must(host.replace(withWarningsPrinted(host, merged)));
    return 0;
}

int standIn(Call& call, SceneHost& host) {
    const std::vector<Path> bodies = pathsAt(call, host, 1);
    const Scene scene = call.must(host.scene());
    if (!call.has(2)) {
        call.must(host.replace(removeStandIns(scene, bodies)));
        return 0;
    }
    const LoadedScene model = call.must(host.files.open(host.files.pathOf(call.text(2))));
    return giveEdited(call, host, addStandIn(scene, bodies, withWarningsPrinted(host, model)));
}

ModelAxes axesAt(Call& call, int index) {
    if (!call.has(index))
        return {};
    checkFields(call, index, {"unit", "up", "physics"});
    const bool isInMetres = lua_getfield(call.state(), index, "unit") == LUA_TNUMBER;
    const auto unit = readUnit(isInMetres ? textOf(call, -1) : textField(call, index, "unit", "m"));
    const auto up = readUpAxis(textField(call, index, "up", "y"));
    if (!unit || !up)
        call.raise("{} must be {}", unit ? "up" : "unit", unit ? up.error().message : unit.error().message);
    return {*unit, *up};
}

bool asksForPhysics(Call& call, int index) {
    if (!call.has(index))
        return false;
    const int type = lua_getfield(call.state(), index, "physics");
    if (type != LUA_TNIL && type != LUA_TBOOLEAN)
        call.raise("physics must be true or false");
    return lua_toboolean(call.state(), -1) != 0;
}

int exportFile(Call& call, SceneHost& host) {
    const QString path = host.files.pathOf(call.text(1));
    const auto time = call.has(2) ? std::optional(timeAt(call, 2)) : std::nullopt;
    const Export plain = call.must(Export::to(path, time, axesAt(call, 3)));
    const Export file = asksForPhysics(call, 3) ? call.must(plain.withPhysics()) : plain;
    call.must(file.check());
    const auto playback = call.must(host.simulate(file.timeNeeded(call.must(host.scene())).value_or(0), false));
    for (const std::string& warning : call.must(file.write(playback, host.progress())))
        host.print("warning: " + warning);
    host.files.noteWritten(path);
    return 0;
}

int forkScene(Call& call, SceneHost& host) {
    const double time = timeAt(call, 1);
    const Fork fork = call.must(forkOf(*call.must(host.simulate(0, false)), time, host.progress()));
    call.must(host.replace(withWarningsPrinted(host, {fork.scene, fork.omissions})));
    return 0;
}

int replaceWhole(Call& call, SceneHost& host, const Scene& other) {
    call.must(host.replace(call.must(host.scene()).restored(other)));
    host.move({}, {});
    host.selection.clear();
    host.world.clear();
    return 0;
}

} // namespace

void openFileFunctions(Call& call, SceneHost& host) {
    Vm& vm = call.vm();
    vm.define({"Scene.Clear", "()", "Starts again with an empty scene and default settings."},
              [&host](Call& call) { return replaceWhole(call, host, {}); });
    vm.define({"Scene.Open", "(file: string)", "Replaces the scene with a scene file or a model."},
              [&host](Call& call) { return replaceWhole(call, host, openFile(call, host)); });
    vm.define({"Scene.Fork", "(time: number)",
               "Makes the scene's captures into worlds that are simulated from that time on, as `orrery fork` does."},
              [&host](Call& call) { return forkScene(call, host); });
    vm.define({"Scene.Import", "(file: string, parent?: GameObject): GameObject",
               "Adds a scene file or a model, and gives its roots."},
              [&host](Call& call) {
                  const Scene inserted = openFile(call, host);
                  return giveEdited(
                      call, host,
                      insertScene(call.must(host.scene()), inserted, parentAt(call, host, 2), RelativeTo::Parent));
              });
    vm.define({"Scene.Reimport", "(model?: GameObject, file?: string)",
               "Brings that model, or all, up to date with its file, `source.unit` and `source.up`. Your edits stay."},
              [&host](Call& call) { return reimportModels(call, host); });
    vm.define(
        {"Scene.StandIn", "(bodies: GameObject|GameObject[], file?: string): GameObject?",
         "Draws a model in place of the bodies' own shapes, which queries still hit, and gives it. Without a file, "
         "it takes their stand-ins away."},
        [&host](Call& call) { return standIn(call, host); });
    vm.define({"Scene.Export", "(file: string, time?: number, options?: table)",
               "Writes the scene as `orrery convert` does. The time, and axes such as `{unit = \"mm\", up = \"z\"}`, "
               "are for " +
                   momentFormatNames("and") + ". `{physics = true}` is for glTF."},
              [&host](Call& call) { return exportFile(call, host); });
}

} // namespace orrery::lua
