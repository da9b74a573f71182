#include "engine/script/behaviours.h"

#include "engine/core/stoppable_work.h"
#include "engine/script/libraries.h"
#include "engine/script/values.h"
#include "engine/script/world_host.h"
#include "engine/world/scripts/script_step.h"

namespace orrery {
namespace {

using lua::Call;

constexpr std::int64_t instructionsPerStep = 10'000'000;
constexpr std::int64_t instructionsPerScript = 10'000;
constexpr std::size_t bytesPerWorld = std::size_t{64} << 20;
constexpr std::size_t bytesPerScript = std::size_t{16} << 10;
constexpr std::size_t longestChunkName = 40; // Lua shortens longer ones.

/// The first ones are in the order of `EventType`.
constexpr std::array callbackNames{"OnCollisionEnter", "OnCollisionExit", "OnTriggerEnter", "OnTriggerExit",
                                   "OnJointBreak",     "Start",           "Update"};

/// The function takes its globals as an argument, so that one compiled copy serves every path.
void compile(Call& call, std::string_view source, const std::string& chunk) {
    call.load(fmt::format("local _ENV = ...; {}", source), chunk);
}

/// Globals of its own with a `Script` table, in front of the shared ones.
void pushEnvironment(lua_State* state) {
    lua_newtable(state);
    lua_newtable(state);
    lua_setfield(state, -2, "Script");
    lua_newtable(state);
    lua_pushglobaltable(state);
    lua_setfield(state, -2, "__index");
    lua_setmetatable(state, -2);
}

/// Calls the compiled script on top of the stack. A table that it returns is its `Script`, as in a Lua module.
void runTopLevel(lua_State* state, int environment) {
    lua_pushvalue(state, environment);
    lua_call(state, 1, 1);
    if (lua_istable(state, -1))
        lua_setfield(state, environment, "Script");
    else
        lua_pop(state, 1);
}

/// Leaves nil if the environment, at an index, has no `Script` table.
int pushScriptField(lua_State* state, int environment, const char* name) {
    if (lua_getfield(state, environment, "Script") == LUA_TTABLE)
        lua_getfield(state, -1, name);
    else
        lua_pushnil(state);
    lua_remove(state, -2);
    return lua_type(state, -1);
}

/// A script without any callback, but with a function that is named almost like one, would silently do nothing.
void checkCallbacks(Call& call, int environment) {
    lua_State* state = call.state();
    const int top = call.count();
    bool hasAny = false;
    std::string mistake;
    for (const std::string name : callbackNames) {
        hasAny |= pushScriptField(state, environment, name.c_str()) != LUA_TNIL;
        const std::string lowered = static_cast<char>(name[0] - 'A' + 'a') + name.substr(1);
        if (lua_getfield(state, environment, name.c_str()) == LUA_TFUNCTION)
            mistake = fmt::format("{0} is never called; name it Script.{0}", name);
        if (pushScriptField(state, environment, lowered.c_str()) == LUA_TFUNCTION)
            mistake = fmt::format("Script.{} is never called; name it Script.{}", lowered, name);
        lua_settop(state, top);
    }
    if (!hasAny && !mistake.empty())
        call.raise("{}", mistake);
}

bool isThreeNumbers(const Json& json) {
    return json.is_array() && json.size() == 3 && std::all_of(json.begin(), json.end(), std::mem_fn(&Json::is_number));
}

/// Fills the table on top of the stack.
void setParameters(Call& call, int environment, const std::string& given) {
    lua_State* state = call.state();
    const int self = call.count();
    if (pushScriptField(state, environment, "Parameters") == LUA_TTABLE) {
        for (lua_pushnil(state); lua_next(state, -2) != 0; lua_rawset(state, self)) {
            lua_pushvalue(state, -2);
            lua_insert(state, -2);
        }
    }
    lua_settop(state, self);
    const Json values = given.empty() ? Json::object() : Json::parse(given);
    if (!values.is_object())
        call.raise("script.parameters must be an object, not {}", excerpt(values));
    for (const auto& [name, value] : values.items()) {
        lua_getfield(state, self, name.c_str());
        if (call.as<Vec3>(-1) && isThreeNumbers(value))
            call.push(Vec3(value[0].get<double>(), value[1].get<double>(), value[2].get<double>()));
        else
            lua::pushJson(call, value);
        lua_setfield(state, self, name.c_str());
        lua_settop(state, self);
    }
}

class LuaBehaviours final : public Behaviours {
public:
    std::optional<ScriptError> run(ScriptedWorld& world) override {
        const std::size_t scripts = world.scripting().scripts.size();
        if (!vm_) {
            world_ = &world;
            host_ = std::make_unique<lua::WorldHost>(&world);
            vm_ = std::make_unique<lua::Vm>(
                lua::Vm::Options{.mostBytes = bytesPerWorld + scripts * bytesPerScript, .isCancelled = isWorkStopped});
            host_->caller = world.scripting().scripts.front().member;
        }
        vm_->allow(instructionsPerStep + static_cast<std::int64_t>(scripts) * instructionsPerScript);
        const auto failure = vm_->protect([this](Call& call) { takeStep(call); });
        if (!failure)
            return std::nullopt;
        abandonWorkIfStopped();
        const std::string chunk = chunkOf(host_->caller);
        const lua::Failure placed = failure->locatedIn(chunk);
        const bool isOwnLine = placed.chunk == chunk;
        return ScriptError{host_->caller, isOwnLine ? placed.line : 0, isOwnLine ? placed.cause() : placed.message};
    }

    CommandOrigin origin() const override {
        if (!host_)
            return {};
        const Call* call = Call::current();
        const lua::Place place = call ? call->place() : lua::Place();
        return {host_->caller, place.chunk == chunkOf(host_->caller) ? place.line : 0};
    }

    void open(Call& call, lua::WorldHost& host) {
        lua::openObjects(call, host);
        lua::openBodies(call, host);
        lua::openJoints(call, host);
        lua::openPhysics(call, host);
        lua::openDebug(call, host);
        lua::openPrint(call, [this](Call& print, std::string text) {
            world_->log({host_->caller, print.place().line, std::move(text)});
        });
        call.vm().define({"GameObject:Script", "(): table|nil", "The `self` of its script, once that has started."},
                         [this](Call& own) {
                             const auto found = instances_.find(lua::liveObjectAt(own, *host_, 1));
                             lua_rawgeti(own.state(), LUA_REGISTRYINDEX,
                                         found == instances_.end() ? LUA_REFNIL : found->second.self);
                             return 1;
                         });
    }

private:
    /// References into Lua's registry.
    struct Instance {
        int environment = LUA_NOREF;
        int self = LUA_NOREF;
    };

    std::string chunkOf(std::size_t member) const {
        return world_->scripting().members[member].name.substr(0, longestChunkName);
    }

    void takeStep(Call& call) {
        if (world_->step() == 0)
            open(call, *host_);
        setTime(call);
        std::vector<const ScriptDef*> starting;
        for (const ScriptDef& script : world_->scripting().scripts)
            if (world_->exists(script.member) && !instances_.contains(script.member))
                starting.push_back(&script);
        for (const ScriptDef* script : starting)
            instantiate(call, *script);
        for (const ScriptDef* script : starting)
            invoke(call, script->member, "Start", [] { return 0; });
        for (const Event& event : world_->events())
            deliver(call, event);
        for (const ScriptDef& script : world_->scripting().scripts)
            invoke(call, script.member, "Update", [&] { return call.give(host_->stepSeconds()); });
        call.must(host_->applyLayers());
    }

    void setTime(Call& call) const {
        lua_pushglobaltable(call.state());
        luaL_getsubtable(call.state(), -1, "Time");
        call.setField("time", world_->time());
        call.setField("deltaTime", host_->stepSeconds());
        call.setField("step", world_->step());
        lua_pop(call.state(), 2);
    }

    void instantiate(Call& call, const ScriptDef& script) {
        lua_State* state = call.state();
        const std::size_t member = script.member;
        host_->caller = member;
        pushEnvironment(state);
        const int environment = call.count();
        const std::pair<std::string, std::string> text(chunkOf(member), script.source);
        if (!compiled_.contains(text)) {
            compile(call, text.second, text.first);
            compiled_.emplace(text, luaL_ref(state, LUA_REGISTRYINDEX));
        }
        lua_rawgeti(state, LUA_REGISTRYINDEX, compiled_.at(text));
        runTopLevel(state, environment);
        checkCallbacks(call, environment);

        lua_newtable(state);
        setParameters(call, environment, script.parameters);
        lua::pushObject(call, member);
        lua_setfield(state, -2, "object");
        lua_newtable(state);
        lua_getfield(state, environment, "Script");
        lua_setfield(state, -2, "__index");
        lua_setmetatable(state, -2);
        const int self = luaL_ref(state, LUA_REGISTRYINDEX);
        instances_[member] = {luaL_ref(state, LUA_REGISTRYINDEX), self};
    }

    /// Does nothing unless the member exists and its script defines the function.
    void invoke(Call& call, std::size_t member, const char* name, const std::function<int()>& pushArguments) {
        const auto instance = instances_.find(member);
        if (instance == instances_.end() || !world_->exists(member))
            return;
        lua_State* state = call.state();
        host_->caller = member;
        lua_rawgeti(state, LUA_REGISTRYINDEX, instance->second.environment);
        if (const int type = pushScriptField(state, 1, name); type != LUA_TNIL) {
            if (type != LUA_TFUNCTION)
                call.raise("Script.{} is a {}, not a function", name, lua_typename(state, type));
            lua_rawgeti(state, LUA_REGISTRYINDEX, instance->second.self);
            lua_call(state, 1 + pushArguments(), 0);
        }
        lua_settop(state, 0);
    }

    void deliver(Call& call, const Event& event) {
        if (event.type == EventType::JointBreak) {
            for (const std::size_t member : {world_->memberOfJoint(event.a), world_->memberOfBody(event.b)})
                invoke(call, member, "OnJointBreak", [&] { return call.give(event.strength, event.torque); });
            return;
        }
        for (const auto& pair : {std::pair(event.a, event.b), std::pair(event.b, event.a)}) {
            invoke(call, world_->memberOfBody(pair.first), callbackNames[static_cast<std::size_t>(event.type)], [&] {
                const bool isNameless = world_->def().bodies[pair.second].isTerrain() &&
                                        world_->typeOf(world_->memberOfBody(pair.first)) != BodyType::Character;
                lua::pushObject(call, isNameless ? noIndex : world_->memberOfBody(pair.second));
                return event.type == EventType::ContactBegin ? 1 + pushContact(call, event, pair.first) : 1;
            });
        }
    }

    /// Its normal points at the body whose script gets it.
    int pushContact(Call& call, const Event& event, std::size_t body) const {
        Vec3 normal(0);
        for (const Contact& contact : world_->contacts())
            if (contact.point == event.point && std::minmax(contact.a, contact.b) == std::minmax(event.a, event.b))
                normal = contact.a == body ? contact.normal : -contact.normal;
        lua_newtable(call.state());
        call.setField("point", event.point);
        call.setField("normal", normal);
        call.setField("impulse", event.strength);
        return 1;
    }

    ScriptedWorld* world_ = nullptr;
    std::unique_ptr<lua::WorldHost> host_;
    std::unique_ptr<lua::Vm> vm_;
    std::map<std::pair<std::string, std::string>, int> compiled_; // By chunk name and source.
    std::map<std::size_t, Instance> instances_;
};

} // namespace

SimulationOptions withLua(SimulationOptions options) {
    options.behaviours = []() -> std::unique_ptr<Behaviours> { return std::make_unique<LuaBehaviours>(); };
    return options;
}

ScriptOutline outlineOf(std::string_view source) {
    constexpr std::int64_t budget = 200'000;
    const std::string chunk = "script";
    ScriptOutline outline;
    lua::Vm vm({});
    const auto failure = vm.protect([&](Call& call) {
        compile(call, source, chunk);
        lua_setfield(call.state(), LUA_REGISTRYINDEX, "chunk");
    });
    if (failure) {
        outline.syntaxError = failure->locatedIn(chunk);
        return outline;
    }
    // The top level may fail for want of a world, after it has declared its parameters.
    vm.allow(budget);
    vm.protect([&](Call& call) {
        lua::openPrint(call, [](Call&, const std::string&) {});
        pushEnvironment(call.state());
        lua_pushvalue(call.state(), -1);
        lua_setfield(call.state(), LUA_REGISTRYINDEX, "environment");
        lua_getfield(call.state(), LUA_REGISTRYINDEX, "chunk");
        runTopLevel(call.state(), 1);
    });
    vm.allow(budget);
    vm.protect([&](Call& call) {
        lua_getfield(call.state(), LUA_REGISTRYINDEX, "environment");
        if (pushScriptField(call.state(), 1, "Parameters") == LUA_TTABLE)
            if (Json declared = lua::jsonAt(call, -1); declared.is_object())
                outline.parameters = std::move(declared);
    });
    return outline;
}

std::vector<lua::Entry> behaviourEntries() {
    lua::Vm vm({});
    LuaBehaviours behaviours;
    lua::WorldHost host;
    vm.protect([&](Call& call) { behaviours.open(call, host); });
    return vm.entries();
}

} // namespace orrery
