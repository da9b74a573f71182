#include "engine/script/authoring/session.h"
#include "tests/script/scripted.h"
#include "tests/support/suite.h"

#include <map>

namespace orrery::test {

class BudgetsTest : public QObject {
    Q_OBJECT

    static std::string run(const std::string& source) {
        return Scripted(withScript(sceneOf(R"({"id": 1, "name": "Mob"})"), "/Mob", source)).printed();
    }

    /// `a` and `b` are long texts that differ at their ends, and `list` is long.
    static std::string withBigValues(const std::string& source) {
        return "local a, b = ('a'):rep(200000) .. 'x', ('a'):rep(200000) .. 'y' "
               "local list = {} for i = 1, 100000 do list[i] = i end " +
               source;
    }

private slots:
    void ordinaryCodeRuns() {
        QCOMPARE(run("print(('1.5, -2.25, 3.75'):match('(-?%d+%.?%d*),%s*(-?%d+%.?%d*),%s*(-?%d+%.?%d*)'))"),
                 "1.5 -2.25 3.75");
        QCOMPARE(run(R"(local sum = 0
            for row in ('crate, 1.5, 2, 3\n'):rep(5000):gmatch('(.-)\n') do
                local name, x, y, z = row:match('^%s*(.-)%s*,%s*(.-)%s*,%s*(.-)%s*,%s*(.-)%s*$')
                sum = sum + x + y + z
            end print(sum))"),
                 "32500.0");
        QCOMPARE(run(R"(local set, count = {}, 0 for i = 1, 50000 do set['k' .. i] = true end
            while next(set) do set[next(set)] = nil count = count + 1 end print(count))"),
                 "50000");
        QCOMPARE(run(withBigValues(R"(local count = 0
            for _ in a:gmatch('.') do count = count + 1 end
            for i = 1, 100000 do count = count + #a:sub(i, i) + (a:find('a', i, true) - i) end
            while #list > 0 do table.remove(list) end print(count))")),
                 "300001");
    }

    void workThatAnInstructionHidesIsCounted_data() {
        QTest::addColumn<QString>("source");
        const std::map<std::string, std::string> sources{
            {"select", "local function f(...) while true do select('#', ...) end end f(table.unpack(list))"},
            {"arguments", "local function f(...) return f(...) end f(table.unpack(list))"},
            {"equal texts", "while true do local same = a == b end"},
            {"ordered texts", "while true do local less = a < b end"},
            {"long key", "local t, copy = {[a] = 1}, b:sub(1, -2) .. 'x' while true do local found = t[copy] end"},
            {"text as number", "local padded = (' '):rep(200000) .. 1 while true do local sum = padded + 1 end"},
            {"numbers as text",
             "for i = 1, 10000 do list[i] = i / 7 end while true do table.concat(list, '', 1, 10000) end"},
            {"quoting", "local controls = ('\\1'):rep(50000) while true do string.format('%q', controls) end"},
            {"chain of tables", "local t = {} for i = 1, 1900 do t = setmetatable({}, {__index = t}) end "
                                "while true do local absent = t.x end"},
            {"ring of calls", "local t = {} setmetatable(t, {__call = t}) t()"},
            {"emptied table",
             "for i = 1, #list do list[i] = nil end while true do list.x = 1 next(list) list.x = nil end"},
            {"pairs", "while true do for key in pairs(list) do break end end"},
            {"pattern", "a:find('.-b')"},
            {"long pattern", "local long = ('a?'):rep(100000) while true do string.match('', long) end"},
            {"brackets", "string.find(string.rep('(', 200000), '%b()')"},
            {"characters", "while true do utf8.len(a) end"},
        };
        for (const auto& [name, source] : sources)
            QTest::newRow(name.c_str()) << QString::fromStdString(withBigValues(source));
    }

    void workThatAnInstructionHidesIsCounted() {
        QFETCH(QString, source);
        VERIFY_MENTIONS(run(source.toStdString()), "instructions for one step");
    }

    /// All these keys have one hash, so the budget of instructions alone would last for minutes.
    void workThatCannotBeCountedIsStoppedByTheClock() {
        VERIFY_MENTIONS(run("local t = {} for i = 1, 17000 do t[i * 32767] = i end "
                            "while true do local absent = t[32767 * 20000] end"),
                        "used up their budget");
    }

    void cancellingReachesIntoOneLongCall() {
        for (const char* endless :
             {"string.find(('a'):rep(100), ('a*'):rep(30) .. 'b')", "table.move({}, 1, 1 << 60, 2)",
              "table.concat(setmetatable({}, {__index = type}), '', 1, 1 << 60)",
              "coroutine.wrap(function() while true do end end)()"}) {
            int polls = 0;
            ScriptSession session({.isCancelled = [&] { return ++polls > 100; }}, {.threads = 0});
            const auto failure = session.run({.source = endless}).failure;
            QVERIFY2(failure && failure->isCancelled, endless);
        }
    }
};

ORRERY_SUITE(BudgetsTest)

} // namespace orrery::test

#include "budgets_test.moc"
