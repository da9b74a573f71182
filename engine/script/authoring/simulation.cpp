#include "engine/analysis/csv.h"
#include "engine/analysis/events.h"
#include "engine/analysis/problems.h"
#include "engine/io/files/file_stream.h"
#include "engine/playback/queries/query.h"
#include "engine/scene/attributes/settings.h"
#include "engine/script/authoring/scene_host.h"

namespace orrery::lua {
namespace {

double untilAt(Call& call, SceneHost& host, int index) {
    return call.has(index) ? timeAt(call, index) : host.settings().get(attr::duration);
}

void setObject(Call& call, SceneHost& host, const char* name, const Path& path) {
    if (path.empty())
        return;
    pushObject(call, host.handleOf(path));
    lua_setfield(call.state(), -2, name);
}

int materialized(Call& call, SceneHost& host) {
    const Time time = call.has(1) ? Time(timeAt(call, 1)) : std::nullopt;
    luaL_checktype(call.state(), 2, LUA_TFUNCTION);
    lua_settop(call.state(), 2);
    call.must(host.materialize(time, [&] { lua_call(call.state(), 0, LUA_MULTRET); }));
    return call.count() - 1;
}

int simulate(Call& call, SceneHost& host) {
    const double until = untilAt(call, host, 1);
    const auto playback = call.must(host.simulate(until));
    const Moment moment = Moment::of(playback, until);
    lua_newtable(call.state());
    for (std::size_t world = 0; world < playback->worlds.size(); ++world)
        if (playback->worlds[world].run)
            call.setField(playback->nameOf(world).c_str(), moment.hashOf(world).hex());
    return 1;
}

int listEvents(Call& call, SceneHost& host) {
    const double until = untilAt(call, host, 1);
    const auto playback = call.must(host.simulate(until));
    EventScan scan(playback, until);
    scan.advance();
    return call.giveList(scan.take(), [&](const SceneEvent& event) {
        lua_newtable(call.state());
        call.setField("time", event.time);
        call.setField("type", nameOf(event.type));
        call.setField("strength", event.strength);
        call.setField("torque", event.torque);
        setObject(call, host, "a", playback->occurrences().pathOf(event.a));
        setObject(call, host, "b", playback->occurrences().pathOf(event.b));
    });
}

int listProblems(Call& call, SceneHost& host) {
    const double until = untilAt(call, host, 1);
    return call.giveList(findProblems(call.must(host.simulate(until, false)), until).listed,
                         [&](const Problem& problem) {
                             lua_newtable(call.state());
                             call.setField("kind", infoOf(problem.kind).name);
                             call.setField("cause", problem.cause);
                             if (problem.time)
                                 call.setField("time", *problem.time);
                             setObject(call, host, "gameObject", problem.node.path);
                         });
}

int explainLastQuery(Call& call, SceneHost& host) {
    if (!host.lastQuery)
        call.raise("there is no query to explain yet");
    const Query query = *host.lastQuery;
    const auto moment = call.must(host.moment());
    const Playback& playback = *moment->playback;
    const QueryResult result = call.must(runQuery(*moment, query, call.must(host.worldIn(playback))));
    return call.giveList(result.skipped, [&](const Skipped& skipped) {
        lua_newtable(call.state());
        call.setField("reason", nameOf(skipped.reason));
        call.setField("explanation", explain(playback, query, skipped));
        call.setField("distance", skipped.distance);
        setObject(call, host, "gameObject", playback.occurrences().pathOf(skipped.target));
    });
}

template <auto Write>
int exportCsv(Call& call, SceneHost& host) {
    const QString file = host.files.pathOf(call.text(1));
    const double until = untilAt(call, host, 2);
    const auto playback = call.must(host.simulate(until));
    call.must(streamFileAtomically(file, [&](const FileSink& sink) {
        return Write(playback, until,
                     [&](std::string_view piece) { return host.poll() ? fail("cancelled") : sink(piece); });
    }));
    return 0;
}

} // namespace

void openSimulation(Call& call, SceneHost& host) {
    const auto define = [&](Entry entry, int (*function)(Call&, SceneHost&)) {
        call.vm().define(std::move(entry), [&host, function](Call& own) { return function(own, host); });
    };
    define({"Timeline.Materialized", "(time: number|nil, body: function): any",
            "Holds the scene at a time, or as authored for nil, while the function runs. Returns what that returns."},
           materialized);
    define(
        {"Physics.SetWorld", "(name: string)", "For the queries that follow: a root's path, `default` or `default2d`."},
        [](Call& own, SceneHost& scene) {
            const auto playback = own.must(scene.simulate(0, false));
            scene.world = playback->nameOf(own.must(playback->findWorld(own.text(1))));
            return 0;
        });
    define({"Physics.Explain", "(): Skipped[]", "Makes the last query again, and lists what it passes over and why."},
           explainLastQuery);
    define({"Physics.Simulate", "(time?: number): table<string, string>",
            "Runs every world that far, or to the end, and returns the hash of each by its name."},
           simulate);
    define({"Physics.Events", "(time?: number): Event[]", "Those of every world up to then, in order."}, listEvents);
    define({"Physics.Problems", "(time?: number): Problem[]", "What `orrery check` would print."}, listProblems);
    define({"Physics.ExportCsv", "(file: string, time?: number)", "What `orrery simulate --csv` would write."},
           exportCsv<writeBodiesCsv>);
    define({"Physics.ExportJointCsv", "(file: string, time?: number)", "What it would write with `--joints`."},
           exportCsv<writeJointsCsv>);
}

} // namespace orrery::lua
