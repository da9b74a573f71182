#include "engine/analysis/log/miss_finder.h"
#include "engine/analysis/log/recent_steps.h"
#include "engine/analysis/problems.h"
#include "engine/analysis/script_log.h"
#include "engine/core/text.h"
#include "engine/playback/queries/text.h"
#include "tests/script/authored.h"
#include "tests/script/scripted.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

using Kind = LogRow::Kind;

/// At ten steps a second, `/Eye` looks down on stone, ice on another layer from 1 s, nothing from 2 s, stone from 3 s,
/// and nothing from 9 s.
Scene survey(const std::string& more = {}) {
    return withScript(sceneOf(R"(
        {"id": 1, "name": "Stone", "shape": {"type": "box"}, "body": {"type": "static"}},
        {"id": 2, "name": "Ice", "position": [2, 0, 0], "shape": {"type": "box"}, "body": {"type": "static"},
         "collider": {"layer": 3}},
        {"id": 3, "name": "Eye"}, {"id": 4, "name": "Other"})",
                              R"("settings": {"duration": 10, "physics_hz": 10})"),
                      "/Eye", R"(function Script.Update()
        local x = ({0, 2, 4, [10] = 4})[math.floor(Time.time) + 1] or 0
        Physics.Raycast(Vector3.new(x, 2, 0), Vector3.down, 1)
        )" + more + " end");
}

std::vector<LogRow> rowsOf(Scripted& played, LogFilter filter = {}) {
    played.failure(10);
    LogScan scan(played.simulation().playback(), 10, std::move(filter));
    scan.advance();
    return scan.take();
}

/// Such as "0 hit, 1 miss, 2 Hello".
std::string brief(const std::vector<LogRow>& rows) {
    constexpr std::array<std::string_view, 5> names{"", "hit", "miss", "full", "error "};
    std::vector<std::string> parts;
    for (const LogRow& row : rows)
        parts.push_back(
            fmt::format("{} {}{}", formatNumber(row.time), names[static_cast<std::size_t>(row.kind)], row.text()));
    return fmt::to_string(fmt::join(parts, ", "));
}

/// What the Lua of a query should print.
std::string wordsOf(const Played& played, const Query& query, const QueryResult& result) {
    const QueryTraits& traits = traitsOf(query.kind);
    if (!traits.isCast() && !traits.listsAll)
        return result.hits.empty() ? "false" : "true";
    std::vector<std::string> lines;
    for (const Hit& hit : result.hits)
        lines.push_back(played.pathOf(hit.target) + (traits.isCast() ? fmt::format(" {:.9f}", hit.distance) : ""));
    return lines.empty() ? "No hit" : fmt::to_string(fmt::join(lines, " | "));
}

} // namespace

class ScriptLogTest : public QObject {
    Q_OBJECT

private slots:
    void repeatsAreToldFromChangesAndStarts() {
        Scripted played(survey("if Time.step % 50 < 3 then print('Tick') end"));
        QCOMPARE(rowsOf(played).size(), 106U);
        QCOMPARE(brief(rowsOf(played, {.least = Novelty::Change})),
                 "0 hit, 0 Tick, 1 miss, 2 miss, 3 hit, 5 Tick, 9 miss");
        QCOMPARE(brief(rowsOf(played, {logKindsOf({Kind::Miss}), Novelty::Start})), "1 miss, 9 miss");
        const LogRow onIce = rowsOf(played, {logKindsOf({Kind::Miss})}).at(0);
        QVERIFY(onIce.line == 3 && onIce.node == played.occurrence("/Eye"));
        QCOMPARE(played.pathOf(queryOf(played.playback(), onIce).result.skipped.at(0).target), "/Ice");
    }

    void theCallsOfALoopAreFollowedApart() {
        Scripted played(withScript(survey(), "/Other", R"(function Script.Update()
            for x = 0, 2, 2 do Physics.Raycast(Vector3.new(x, 2, 0), Vector3.down, 1) end end)"));
        const auto nodes = scriptsWithin(played.playback(), std::array{played.occurrence("/Other")});
        QCOMPARE(brief(rowsOf(played, {.least = Novelty::Change, .nodes = nodes})), "0 hit, 0 miss");
        QVERIFY(scriptsWithin(played.playback(), std::array{played.occurrence("/Ice")}).empty());
        QCOMPARE(queriesAt(played.playback(), 1.05).size(), 3U);
    }

    void missesAreFoundAtTheStartOfTheirRuns() {
        Scripted played(survey());
        played.at(10);
        const auto missFrom = [&](double time, bool forwards) {
            return adjacentMiss(played.simulation().playback(), {}, time, forwards).value_or(LogRow{.time = -1}).time;
        };
        for (const auto& [time, next, previous] :
             {std::tuple(0.95, 1.0, -1.0), {1, 9, -1}, {1.05, 9, 1}, {5.5, 9, 1}, {9, -1, 1}, {10, -1, 9}}) {
            QCOMPARE(missFrom(time, true), next);
            QCOMPARE(missFrom(time, false), previous);
        }
    }

    void whatIsShownAtATimeDoesNotDependOnHowMuchIsRecorded() {
        Scripted played(survey("print('Same') print(Time.step // 5)"));
        LogScan scan(played.simulation().playback(), 10);
        played.at(2);
        QCOMPARE(scan.advance(), ScanProgress::WaitingForPhysics);
        played.at(12);
        QCOMPARE(scan.advance(), ScanProgress::Finished);
        QVERIFY(scan.take() == rowsOf(played));
        QCOMPARE(brief(queriesAt(played.playback(), 10)), "9.9 miss");
        RecentSteps recent(1);
        QVERIFY(recent.read(played.playback(), 2.05));
        QCOMPARE(brief(recent.prints(played.playback(), 3, 9)), "2 4, 2 Same, 1.9 3");
        QCOMPARE(brief(recent.prints(played.playback(), 9, 1)), "2 4");
    }

    void anErrorEndsTheLogAndIsAProblem() {
        Scripted played(survey("if Time.step == 15 then print('Last') error('Oops') end"));
        QCOMPARE(brief(rowsOf(played, {.least = Novelty::Change})), "0 hit, 1 miss, 1.5 Last, 1.5 error Oops");
        QCOMPARE(rowsOf(played, {LogKinds()}).at(0).line, 4);
        const Problem problem = findProblems(played.simulation().playback(), 10).listed.at(0);
        QCOMPARE(infoOf(problem.kind).name, "script_error");
        QVERIFY(problem.node.name == "/Eye" && problem.time == 1.5 && problem.stopsItsWorld());
        VERIFY_MENTIONS(problem.cause, "line 4: Oops");
    }

    void aFullLogSaysSoOnceAndCountsTheRest() {
        Scripted played(withScript(survey(), "/Eye", R"(local line = ('x'):rep(200000)
            function Script.Update() for i = 1, 10 do print(line) end end)"));
        const std::vector<LogRow> rows = rowsOf(played);
        QVERIFY(rows.back().kind == Kind::Full && std::ranges::count(rows, Kind::Full, &LogRow::kind) == 1);
        QCOMPARE(rows.size() - 1 + unloggedCount(played.playback().worlds[0], 10), 1000U);
        QVERIFY(isLogFullAt(played.playback(), 9, noIndex) && !isLogFullAt(played.playback(), 1, 0));
    }

    void theLuaOfEveryKindOfQueryGivesItsAnswer() {
        const Scene scene = sceneOf(floorNode + R"(,
            {"id": 1, "name": "Earth", "type": "physics_root", "children": [900, 3]},
            {"id": 2, "name": "A \u0022/ moon", "type": "physics_root", "position": [0.2, -1, 0], "gravity": [0, -1.62, 0],
             "children": [900, 3]},
            {"id": 3, "name": "Crate", "position": [0, 10, 0], "rotation": [0, 0, 20], "shape": {"type": "box"},
             "body": {"type": "dynamic"}, "collider": {"layer": 31}})");
        Played played(scene);
        const Moment moment = played.at(0.3);
        Authored console(scene);
        console.run(R"(local say = print
            function print(a, b) if b then say(a, ('%.9f'):format(b)) else say(a) end end)");
        for (std::size_t kind = 0; kind < queryKinds().size(); ++kind) {
            std::set<bool> outcomes;
            for (const auto& [world, mask] :
                 {std::pair(noIndex, 0x80000001U), {2, 0x80000001U}, {1, 1U}, {noIndex, 2U}}) {
                Query query{.kind = static_cast<QueryKind>(kind),
                            .origin = {0.1, queryKinds()[kind].isCast() ? 12 : 9.4, 0},
                            .radius = 0.3,
                            .halfHeight = 0.7,
                            .halfExtents = {0.2, 0.4, 0.6},
                            .rotation = quatFromEuler({10, 20, 30}),
                            .layers = {mask}};
                aimAlong(query, {0.01, -2, 0}, 12.5);
                const QueryResult result = must(runQuery(moment, query, world));
                QCOMPARE(console.run(luaOf(played.playback(), {query, world}, 0.3)), wordsOf(played, query, result));
                outcomes.insert(result.hits.empty());
            }
            QCOMPARE(outcomes.size(), 2U);
        }
    }
};

ORRERY_SUITE(ScriptLogTest)

} // namespace orrery::test

#include "script_log_test.moc"
