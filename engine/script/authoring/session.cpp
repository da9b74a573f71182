#include "engine/script/authoring/session.h"

#include "engine/script/authoring/scene_host.h"
#include "engine/script/behaviours.h"
#include "engine/script/libraries.h"

#include <set>

namespace orrery {
namespace {

using lua::Call;

/// Tables are spelt out, so that a hit or a list can be read in the console.
std::string display(Call& call, int index, int depth) {
    constexpr lua_Integer mostShown = 20;
    lua_State* state = call.state();
    if (lua_type(state, index) == LUA_TSTRING && depth > 0)
        return fmt::format("\"{}\"", call.text(index));
    if (!lua_istable(state, index) || depth > 2)
        return lua::textOf(call, index);
    lua::pushOrderedKeys(call, index);
    const int keys = call.count();
    std::vector<std::string> items;
    call.forEachItem(keys, [&](int key, std::int64_t position) {
        if (position > mostShown)
            return;
        const bool isListed = lua_isinteger(state, key) != 0 && lua_tointeger(state, key) == position;
        const std::string name = isListed ? "" : lua::textOf(call, key) + " = ";
        lua_rawget(state, index);
        items.push_back(name + display(call, key, depth + 1));
    });
    if (lua_rawlen(state, keys) > items.size())
        items.emplace_back("...");
    lua_settop(state, keys - 1);
    return fmt::format("{{{}}}", fmt::join(items, ", "));
}

/// Of the table on top of the stack.
void addKeys(lua_State* state, std::string_view prefix, std::set<std::string>& names) {
    if (!lua_istable(state, -1))
        return;
    for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1))
        if (lua_type(state, -2) == LUA_TSTRING && std::string_view(lua_tostring(state, -2)).starts_with(prefix))
            names.insert(lua_tostring(state, -2));
}

} // namespace

ScriptSession::ScriptSession(Hooks hooks, SimulationOptions options)
    : hooks_(std::move(hooks)), host_(std::make_unique<lua::SceneHost>(hooks_, withLua(std::move(options)))),
      vm_(std::make_unique<lua::Vm>(
          lua::Vm::Options{.isSandboxed = false, .isCancelled = [this] { return host_->poll(); }})) {
    vm_->protect([this](Call& call) {
        lua::openObjects(call, *host_);
        lua::openBodies(call, *host_);
        lua::openJoints(call, *host_);
        lua::openPhysics(call, *host_);
        lua::openSceneEditing(call, *host_);
        lua::openFileFunctions(call, *host_);
        lua::openObjectEditing(call, *host_);
        lua::openRigs(call, *host_);
        lua::openObjectReading(call, *host_);
        lua::openAnimation(call, *host_);
        lua::openPosing(call, *host_);
        lua::openSimulation(call, *host_);
        lua::openSceneValues(call, *host_);
        lua::openPrint(call, [this](Call&, const std::string& line) { host_->print(line); });
        lua::replace(call, "os", "exit", [](Call& own) -> int { own.raise("use return or error() to end a script"); });
    });
}

ScriptSession::~ScriptSession() = default;

ScriptSession::Outcome ScriptSession::run(const Request& request) {
    host_->begin(request);
    vm_->allow(std::numeric_limits<std::int64_t>::max());
    Outcome outcome{request.scene.value_or(Scene()), request.selection};
    outcome.failure = vm_->protect([&](Call& call) {
        execute(call, request);
        outcome.scene = call.must(host_->scene());
        outcome.selection = host_->selection;
        host_->warnOfBackends(outcome.scene);
    });
    std::erase_if(outcome.selection, [&](const Path& path) { return !outcome.scene.contains(path); });
    host_->end(!outcome.failure);
    outcome.inputs = host_->files.end();
    if (outcome.failure)
        outcome.failure = outcome.failure->locatedIn(request.chunk);
    return outcome;
}

/// An interactive line is an expression if it can be one.
void ScriptSession::compile(Call& call, const Request& request) {
    std::string_view source = request.source;
    if (source.starts_with("#!"))
        source.remove_prefix(std::min(source.find('\n'), source.size()));
    if (request.isInteractive) {
        const std::string expression = fmt::format("return {}", source);
        if (luaL_loadbufferx(call.state(), expression.data(), expression.size(), ('@' + request.chunk).c_str(), "t") ==
            LUA_OK)
            return;
        lua_pop(call.state(), 1);
    }
    call.load(source, request.chunk);
}

void ScriptSession::execute(Call& call, const Request& request) const {
    lua_State* state = call.state();
    call.giveList(request.arguments, [&](const std::string& argument) { call.push(argument); });
    lua_setglobal(state, "arg");
    compile(call, request);
    luaL_checkstack(state, static_cast<int>(request.arguments.size()), "too many arguments");
    for (const std::string& argument : request.arguments)
        call.push(argument);
    lua_call(state, call.count() - 1, LUA_MULTRET);
    std::vector<std::string> values;
    for (int index = 1; request.isInteractive && index <= call.count(); ++index)
        values.push_back(display(call, index, 0));
    if (!values.empty())
        host_->print(fmt::to_string(fmt::join(values, "\t")));
}

std::vector<std::string> ScriptSession::completions(std::string_view line) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.:";
    std::string_view chain = line.substr(line.find_last_not_of(letters) + 1);
    const std::size_t split = chain.find_last_of(".:");
    const std::string_view prefix = chain.substr(split + 1);
    const bool wantsMethod = split != std::string_view::npos && chain[split] == ':';
    chain = chain.substr(0, split + 1);

    std::set<std::string> names;
    bool isKnown = false;
    vm_->allow(std::numeric_limits<std::int64_t>::max());
    vm_->protect([&](Call& call) {
        lua_State* state = call.state();
        for (lua_pushglobaltable(state); !chain.empty() && lua_istable(state, -1); lua_remove(state, -2)) {
            call.push(chain.substr(0, chain.find_first_of(".:")));
            lua_rawget(state, -2);
            chain.remove_prefix(chain.find_first_of(".:") + 1);
        }
        if (lua_isuserdata(state, -1) != 0 && luaL_getmetafield(state, -1, "methods") == LUA_TNIL)
            return;
        isKnown = chain.empty() && lua_istable(state, -1);
        if (isKnown)
            addKeys(state, prefix, names);
    });
    // What a call returns is not known, so any method might follow it.
    for (const lua::Entry& entry : entries())
        if (const std::size_t colon = entry.name.find(':'); wantsMethod && !isKnown && colon != std::string::npos)
            if (entry.name.substr(colon + 1).starts_with(prefix))
                names.insert(entry.name.substr(colon + 1));
    return {names.begin(), names.end()};
}

} // namespace orrery
