#include "tests/script/scripted.h"
#include "tests/support/suite.h"

#include <cmath>
#include <map>

namespace orrery::test {

class SandboxTest : public QObject {
    Q_OBJECT

    static std::string run(const std::string& source) {
        return Scripted(withScript(sceneOf(R"({"id": 1, "name": "Mob"})"), "/Mob", source)).printed();
    }

private slots:
    void nothingReachesOutside() {
        QCOMPARE(run("print(io, os, package, require, debug, load, loadfile, dofile, string.dump, collectgarbage)"),
                 "nil nil nil nil nil nil nil nil nil nil");
        VERIFY_MENTIONS(run("\x1bLua"), "line 1");
        QCOMPARE(run("print(getmetatable(Vector3.zero), (pcall(setmetatable, {}, {__gc = print})))"), "Vector3 false");
    }

    void mathematicsAgreesWithThePlatform() {
        const std::map<std::string, double> answers{{"sin(2)", std::sin(2)},
                                                    {"cos(-7)", std::cos(-7)},
                                                    {"tan(1.2)", std::tan(1.2)},
                                                    {"asin(-0.3)", std::asin(-0.3)},
                                                    {"acos(-0.9)", std::acos(-0.9)},
                                                    {"atan(5)", std::atan(5)},
                                                    {"atan(-1, -2)", std::atan2(-1, -2)},
                                                    {"exp(-2.5)", std::exp(-2.5)},
                                                    {"log(40)", std::log(40)},
                                                    {"log(40, 3)", std::log(40) / std::log(3)}};
        for (const auto& [call, answer] : answers)
            VERIFY_NEAR(QByteArray::fromStdString(run("print(math." + call + ")")).toDouble(), answer, 1e-12);
    }

    void mathematicsIsExactWhereScriptsCountOnIt() {
        QCOMPARE(run("print(math.sin(math.pi) == 0, math.log(1000, 10) == 3, math.exp(0) == 1, math.log(1) == 0)"),
                 "true true true true");
        QCOMPARE(run("print(math.atan(1 / 0, 1 / 0) == math.pi / 4, math.atan(-1 / 0, -1 / 0) == -0.75 * math.pi)"),
                 "true true");
        QCOMPARE(run("local ten = 10 print(ten ^ 23 == 1e23, 10 ^ 23 == 1e23, '10' ^ 23 == 1e23, (-2) ^ 3, 2 ^ -1)"),
                 "true true true -8.0 0.5");
        QCOMPARE(run("print(math.log(0), math.exp(1000), math.exp(-1000) == 0)"), "-inf inf true");
        QCOMPARE(run("for _, x in ipairs {math.asin(2), math.log(-1), math.sin(1 / 0)} do print(x ~= x) end"),
                 "true | true | true");
    }

    void noScriptCatchesItsWayOutOfItsInstructions_data() {
        QTest::addColumn<QString>("source");
        const QString spin = "local function spin() while true do end end ";
        const std::map<std::string, QString> sources{
            {"loop", "spin()"},
            {"pcall", "while true do pcall(spin) end"},
            {"errors", "while true do pcall(error) end"},
            {"handler", "while true do xpcall(spin, spin) end"},
            {"resume", "while true do coroutine.resume(coroutine.create(spin)) end"},
            {"close", "local x <close> = setmetatable({}, {__close = spin}) spin()"},
            {"wrapped close",
             "coroutine.wrap(function() local x <close> = setmetatable({}, {__close = spin}) spin() end)()"},
            {"short coroutines",
             "local function fan(n) for i = 1, n > 0 and 50 or 0 do coroutine.wrap(fan)(n - 1) end end fan(50)"},
            {"comparison", "table.sort({1, 2, 3}, spin)"},
            {"text of", "print(setmetatable({}, {__tostring = spin}))"},
            {"backtracking", "pcall(string.find, ('a'):rep(100), ('a*'):rep(30) .. 'b')"},
            {"optional items", "pcall(string.match, ('a'):rep(90), ('a?'):rep(90) .. ('a'):rep(90))"},
            {"empty repeat", "pcall(string.rep, '', math.maxinteger)"},
            {"move", "pcall(table.move, {}, 1, 1 << 60, 2)"},
            {"shifting", "local t = {} while true do table.insert(t, 1, 0) end"},
            {"copying", "local s = ('a'):rep(200000) while true do local t = s:upper() end"},
        };
        for (const auto& [name, source] : sources)
            QTest::newRow(name.c_str()) << spin + source + " print('went on')";
    }

    void noScriptCatchesItsWayOutOfItsInstructions() {
        QFETCH(QString, source);
        const std::string output = run(source.toStdString());
        VERIFY_MENTIONS(output, "budget of");
        QVERIFY2(output.starts_with("world default stopped after 0 s in the script of /Mob"), output.c_str());
    }

    void noScriptCatchesItsWayOutOfItsMemory() {
        for (const char* hog : {"local s = 'x' while true do s = s .. s end",
                                "local s = ('x'):rep(1000) while true do kept[#kept + 1] = s .. #kept end"}) {
            const std::string output = run(fmt::format("kept = {{}} pcall(function() {} end) print('went on')", hog));
            VERIFY_MENTIONS(output, "used up their memory");
            QVERIFY2(output.starts_with("world default stopped"), output.c_str());
        }
        QCOMPARE(run("for i = 1, 100000 do local garbage = ('x'):rep(8):rep(4) .. i end print('fine')"), "fine");
        VERIFY_MENTIONS(run("local function deep() return 1 + deep() end deep()"), "stopped");
    }

    void ordinaryErrorHandlingAndCoroutinesStillWork() {
        QCOMPARE(run("print(pcall(error, 'a')) print(pcall(math.max, 1, 2))"), "false a | true 2");
        QCOMPARE(run("print(xpcall(error, function(e) return e .. '!' end, 'a', 0)) print(xpcall(math.max, print, 3))"),
                 "false a! | true 3");
        QCOMPARE(run(R"(local step = coroutine.wrap(function(a) print(pcall(coroutine.yield, a + 1)) error('b', 0) end)
                        print(step(1)) print(pcall(step, 'x')))"),
                 "2 | true x | false b");
        QCOMPARE(run(R"(print(("key = 12"):match("^(%w+)%s*=%s*(%d+)$"), (("a b"):gsub("%s+", "_"))))"), "key a_b");
        QCOMPARE(run(R"(print(#(("k"):rep(150) .. " = 1"):match("^(%w+)%s*=%s*(%d+)$")))"), "150");
    }

    void aWrappedCoroutineClosesItsVariablesOnAnError() {
        const std::string failing = R"(print(pcall(coroutine.wrap(function()
            local guard <close> = setmetatable({}, {__close = closing}) error("first", 0) end))))";
        QCOMPARE(run("local function closing(_, why) print('closed', why) end " + failing),
                 "closed first | false first");
        QCOMPARE(run("local function closing() error('second', 0) end " + failing), "false second");
    }

    void noTableBecomesWeakLater() {
        for (const char* way : {"meta.__mode = 'k'", "rawset(meta, '__mode', 'v')", "getmetatable('').__mode = 'k'",
                                "meta.__mode = nil meta['__' .. 'mode'] = 'k'", "pcall(rawset, meta, '__mode', 'k')"})
            VERIFY_MENTIONS(run(fmt::format("local meta = {{}} setmetatable({{}}, meta) {}", way)),
                            "cannot use __mode");
        QCOMPARE(run("local plain = {} plain.__mode = 'k' print(plain.__mode)"), "k");
    }

    void anExtraArgumentIsAnError() {
        VERIFY_MENTIONS(run("Physics.Raycast(Vector3.zero, Vector3.up, -1, 5, nil, true)"), "takes 5, and was given 6");
        VERIFY_MENTIONS(run("Vector3.one:Length(2)"), "takes 0, and was given 1");
    }

    void tablesAreWalkedInOneOrder() {
        const std::string table = R"(local first, second = {}, function() end
            local t = {[second] = 8, zeta = 6, [2.5] = 3, alpha = 5, [first] = 7, [true] = 1, [10] = 4, [-1] = 2}
            local seen = {} )";
        QCOMPARE(run(table + "for _, v in pairs(t) do seen[#seen + 1] = v end print(table.concat(seen))"), "12345678");
        QCOMPARE(
            run(table + "for k, v in next, t do seen[#seen + 1] = v t[k] = nil end print(table.concat(seen), next(t))"),
            "12345678 nil");
        QCOMPARE(run("local t = {a = 1, b = 2, c = 3} for k in pairs(t) do t.b = nil print(k) end"), "a | c");
    }

    void nothingFollowsAddressesOrTheClock() {
        const std::string source = R"(
            local items = {}
            for i = 1, 500 do items[i] = {rank = i % 3, id = i} end
            table.sort(items, function(a, b) return a.rank < b.rank end)
            print(items[1].id, items[2].id, items[500].id)
            math.randomseed()
            print({}, print, coroutine.running(), ("%s"):format({}), math.random(1 << 40), math.random()))";
        const std::string first = run(source);
        const auto elsewhere =
            std::make_unique<Scripted>(withScript(sceneOf(R"({"id": 1, "name": "Mob"})"), "/Mob", source));
        QCOMPARE(elsewhere->printed(), first);
        QVERIFY2(first.starts_with("3 6 500 | table: #") && first.find("0x") == std::string::npos, first.c_str());
        VERIFY_MENTIONS(run("print(('%p'):format({}))"), "differs from run to run");
    }

    void vectorsAndQuaternionsDoArithmetic() {
        QCOMPARE(run(R"(local v = Vector3.new(1, 2, 2)
            print(v + Vector3.one, v - v, -v, 2 * v, v / 2, v * v, v:Length(), v == Vector3.new(1, 2, 2), v == 1)
            print(Vector3.Dot(v, Vector3.up), Vector3.right:Cross(Vector3.up), Vector3.zero:Normalized(), "at " .. v)
            local up = Vector3.up; up.y = 5; print(up.y, Vector3.up.y, v:Lerp(up, 0.5), Vector3.right:Angle(up)))"),
                 "(2, 3, 3) (0, 0, 0) (-1, -2, -2) (2, 4, 4) (0.5, 1, 1) (1, 4, 4) 3.0 true false | "
                 "2.0 (0, 0, 1) (0, 0, 0) at (1, 2, 2) | 5.0 1.0 (0.5, 3.5, 1) 90.0");
        QCOMPARE(run(R"(local q = Quaternion.Euler(0, 0, 90)
            local function near(a, b) return a:Distance(b) < 1e-9 end
            print(near(q * Vector3.right, Vector3.up), near(q * q * Vector3.right, Vector3.left),
                  near(q:Inverse():ToEuler(), Vector3.new(0, 0, -90)),
                  near(Quaternion.identity:Slerp(Quaternion.AngleAxis(60, Vector3.up * 3), 0.5):ToEuler(), Vector3.up * 30),
                  near(Quaternion.LookRotation(Vector3.right) * Vector3.forward, Vector3.right),
                  Quaternion.new(0, 0, 0, 1).w))"),
                 "true true true true true 1.0");
        VERIFY_MENTIONS(run("print(Vector3.one.length)"), "no field or method \"length\"");
        VERIFY_MENTIONS(run("print(Vector3.one + 1)"), "Vector3 expected, got number");
    }

    void anOutlineGivesParametersAndSyntaxErrorsWithoutAWorld() {
        const ScriptOutline outline = outlineOf("Script.Parameters = {speed = 2.5, up = Vector3.up} Physics.Nope()");
        QVERIFY(!outline.syntaxError);
        QCOMPARE(outline.parameters.dump(), R"({"speed":2.5,"up":[0.0,1.0,0.0]})");
        QCOMPARE(outlineOf("Script.Parameters = {a = true} while true do end").parameters.dump(), R"({"a":true})");
        QCOMPARE(outlineOf("\n\nx = = 1").syntaxError.value_or(lua::Failure()).line, 3);
    }
};

ORRERY_SUITE(SandboxTest)

} // namespace orrery::test

#include "sandbox_test.moc"
