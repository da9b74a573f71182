#include "engine/script/world_host.h"

namespace orrery::lua {
namespace {

constexpr double noteCost = 50;

/// Its colour and its seconds are the arguments from `style` on.
int addDrawing(Call& call, WorldHost& host, DebugDrawing drawing, int style) {
    call.charge(noteCost);
    drawing.member = host.caller;
    if (call.has(style))
        drawing.color = Vec4f(clamp(call.vector(style), 0.0, 1.0), 1);
    if (call.has(style + 1)) {
        drawing.seconds = luaL_checknumber(call.state(), style + 1);
        luaL_argcheck(call.state(), drawing.seconds >= 0, style + 1, "the seconds must be 0 or more");
    }
    host.world().draw(std::move(drawing));
    return 0;
}

} // namespace

void openDebug(Call& call, WorldHost& host) {
    using enum DebugDrawing::Kind;
    Vm& vm = call.vm();
    vm.define({"Debug.DrawLine", "(start: Vector3, finish: Vector3, color?: Vector3, seconds?: number)",
               "It shows in the viewport for this step, or for so many seconds. A colour's parts are from 0 to 1."},
              [&host](Call& own) {
                  return addDrawing(own, host, {.kind = Lines, .points = {own.vector(1), own.vector(2)}}, 3);
              });
    vm.define({"Debug.DrawPoint", "(point: Vector3, color?: Vector3, seconds?: number)", "The same for a dot."},
              [&host](Call& own) { return addDrawing(own, host, {.kind = Dots, .points = {own.vector(1)}}, 2); });
    vm.define({"Debug.DrawLabel", "(point: Vector3, text: string, color?: Vector3, seconds?: number)",
               "The same for a dot with a text."},
              [&host](Call& own) {
                  return addDrawing(own, host,
                                    {.kind = Dots, .label = std::string(own.label(2)), .points = {own.vector(1)}}, 3);
              });
    vm.define({"Debug.Plot", "(name: string, value: number)", "The Plots page offers it under that name."},
              [&host](Call& own) {
                  own.charge(noteCost);
                  host.world().plot({host.caller, std::string(own.label(1)), luaL_checknumber(own.state(), 2)});
                  return 0;
              });
}

} // namespace orrery::lua
