#include "engine/script/authoring/expressions.h"

#include "engine/core/stoppable_work.h"
#include "engine/script/authoring/scene_host.h"
#include "engine/script/behaviours.h"
#include "engine/script/values.h"

namespace orrery {
namespace {

void loadExpression(lua::Call& call, std::string_view source) {
    const std::string returning = fmt::format("return {}", source);
    const bool isBlock = source.find("return") != std::string_view::npos;
    if (luaL_loadbufferx(call.state(), returning.data(), returning.size(), "@expression", "t") == LUA_OK)
        return;
    lua_pop(call.state(), 1);
    call.load(isBlock ? source : returning, "expression");
}

Json resultOfExpression(lua::Call& call) {
    const int top = call.count();
    const bool isData = lua_type(call.state(), top) <= LUA_TTABLE || call.as<Vec3>(top) || call.as<Quat>(top);
    if (!isData)
        call.raise("it must give a number, a boolean, a text, a vector or a table of those");
    return lua::jsonAt(call, top);
}

Status statusOfExpression(const std::optional<lua::Failure>& failure) {
    return failure ? fail("{}", failure->locatedIn("expression").cause()) : Status();
}

} // namespace

struct Expressions::Parts {
    explicit Parts(SimulationOptions options) : host(hooks, std::move(options)) {}

    ScriptSession::Hooks hooks;
    lua::SceneHost host;
};

Expressions::Expressions(const Scene& scene, SimulationOptions options) {
    options.threads = 0;
    parts_ = std::make_unique<Parts>(withLua(std::move(options)));
    parts_->host.begin({.scene = scene});
}

Expressions::~Expressions() = default;

Status Expressions::check(std::string_view source) {
    return statusOfExpression(lua::Vm({}).protect([&](lua::Call& call) { loadExpression(call, source); }));
}

Result<std::shared_ptr<const Playback>> Expressions::simulate(double until) {
    return parts_->host.simulate(until, false);
}

Result<Json> Expressions::evaluate(std::string_view source, double time) {
    lua::SceneHost& host = parts_->host;
    host.world = "default";
    lua::Vm vm({.isCancelled = isWorkStopped});
    Json value;
    ORRERY_TRY(statusOfExpression(vm.protect([&](lua::Call& call) {
        lua::openObjects(call, host);
        lua::openBodies(call, host);
        lua::openJoints(call, host);
        lua::openPhysics(call, host);
        lua::openSceneEditing(call, host);
        lua::openObjectReading(call, host);
        lua::openSimulation(call, host);
        lua::openSceneValues(call, host);
        vm.allow(mostInstructions);
        loadExpression(call, source);
        call.must(host.materialize(time, [&] { lua_call(call.state(), 0, 1); }));
        value = resultOfExpression(call);
    })));
    return value;
}

} // namespace orrery
