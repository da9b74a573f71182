#include "engine/script/authoring/rehearsal.h"

#include "engine/script/authoring/scene_host.h"
#include "engine/script/libraries.h"

#include <QFileInfo>

namespace orrery {
namespace {

using lua::Call;

constexpr auto nowhere = "/dev/null";

/// Stands in for each function that reaches outside the session.
class Understudy {
public:
    /// The first thing that the script did which cannot be pretended. It stands even if the script catches the error.
    std::optional<std::string> refusal;

    void install(Call& call, lua::SceneHost& host) {
        divertStreams(call);
        divertFiles(call);
        for (const auto& [library, name] :
             {std::pair("Scene", "Export"), {"Physics", "ExportCsv"}, {"Physics", "ExportJointCsv"}})
            lua::replace(call, library, name, [this, &host](Call& own) {
                written_.insert(absolute(host.files.pathOf(own.text(1))));
                return 0;
            });
        for (const char* name : {"remove", "rename"})
            lua::replace(call, "os", name, [](Call& own) { return own.give(true); });
        lua::replace(call, "os", "setlocale", [](Call& own) { return own.give("C"); });
        lua::replace(call, "os", "tmpname", [](Call& own) { return own.give("/nonexistent/scratch"); });
        lua::replace(call, nullptr, "warn", [](Call&) { return 0; });

        forbid(call, "os", "execute", "starts a program");
        forbid(call, "io", "popen", "starts a program");
        forbid(call, "package", "loadlib", "loads native code");
        for (const char* name : {"Open", "Clear"})
            forbid(call, "Scene", name, "puts another scene in place of the one that it is given");
        lua_getglobal(call.state(), "package");
        call.setField("cpath", "");

        lua::replace(call, nullptr, "assert", [&host, check = lua::builtIn(call, nullptr, "assert")](Call& own) {
            const int results = check(own.state());
            host.sightings->noteAssertionHeld();
            return results;
        });
    }

private:
    static QString absolute(const QString& name) { return QFileInfo(name).absoluteFilePath(); }
    static QString fileAt(Call& call) { return absolute(QString::fromUtf8(luaL_checkstring(call.state(), 1))); }

    [[noreturn]] void refuse(Call& call, const std::string& deed) {
        const lua::Place place = call.place();
        if (!refusal)
            refusal = fmt::format("{}:{}: a test is run many times, so it cannot be one that {}", place.chunk,
                                  place.line, deed);
        call.raise("{}", deed);
    }

    void forbid(Call& call, const char* library, const char* name, const char* deed) {
        lua::replace(
            call, library, name,
            [this, deed = fmt::format("{} ({}.{})", deed, library, name)](Call& own) -> int { refuse(own, deed); });
    }

    /// The first argument may be the name of a file.
    void divert(Call& call, bool writes) {
        if (lua_isstring(call.state(), 1) == 0)
            return;
        if (writes) {
            written_.insert(fileAt(call));
            call.push(nowhere);
            lua_replace(call.state(), 1);
        } else if (written_.contains(fileAt(call))) {
            refuse(call, fmt::format("reads back a file that it writes ({})", lua_tostring(call.state(), 1)));
        }
    }

    void divertFiles(Call& call) {
        lua::replace(call, "io", "open", [this, open = lua::builtIn(call, "io", "open")](Call& own) {
            const std::string_view mode = luaL_optstring(own.state(), 2, "r");
            if (mode.find('+') != std::string_view::npos)
                refuse(own, "opens a file to both read and write it");
            divert(own, !mode.starts_with('r'));
            return open(own.state());
        });
        for (const auto& [name, writes] : {std::pair("output", true), {"input", false}, {"lines", false}})
            lua::replace(call, "io", name, [this, writes, function = lua::builtIn(call, "io", name)](Call& own) {
                divert(own, writes);
                return function(own.state());
            });
    }

    static void divertStreams(Call& call) {
        lua_State* state = call.state();
        lua_getglobal(state, "io");
        for (const auto& [stream, choose] : {std::pair("stdin", "input"), {"stderr", "output"}, {"stdout", "output"}}) {
            lua_getfield(state, -1, choose);
            call.push(nowhere);
            lua_call(state, 1, 1);
            lua_setfield(state, -2, stream);
        }
        lua_pop(state, 1);
    }

    std::set<QString> written_;
};

} // namespace

Result<Rehearsal> rehearse(const ScriptSession::Request& request, SimulationOptions options,
                           std::function<bool()> isCancelled) {
    Understudy understudy;
    ScriptSession session({.isCancelled = std::move(isCancelled)}, std::move(options));
    lua::SceneHost& host = *session.host_;
    Sightings& sightings = host.sightings.emplace();
    if (const auto failure = session.vm_->protect([&](Call& call) {
            understudy.install(call, host);
            ScriptSession::compile(call, request);
        }))
        return fail("{}", failure->isCancelled ? "it was cancelled" : failure->locatedIn(request.chunk).describe());

    const auto failure = session.run(request).failure;
    if (understudy.refusal)
        return fail("{}", *understudy.refusal);
    if (failure && failure->isCancelled)
        return fail("it was cancelled");
    if (!sightings.playback)
        ORRERY_TRY(host.simulate(0, false));
    return Rehearsal{failure, sightings};
}

} // namespace orrery
