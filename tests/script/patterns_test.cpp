#include "tests/script/authored.h"
#include "tests/support/suite.h"

namespace orrery::test {

class PatternsTest : public QObject {
    Q_OBJECT

private slots:
    /// The results and errors are those of Lua 5.4.4.
    void patternsMeanWhatTheyDoInLua() {
        const std::vector<std::pair<std::string, std::string>> answers{
            {"find('hello world', 'o w')", "5 7"},
            {"find('a.b', '.', 1, true)", "2 2"},
            {"find('abab', 'ab', -2)", "3 4"},
            {"find('abc', '', 4)", "4 3"},
            {"find('abc', '', 5)", "nil"},
            {"find('key=12', '(%a+)=(%d+)')", "1 6 key 12"},
            {"match('  pad  ', '^%s*(.-)%s*$')", "pad"},
            {"match('aaab', '(a*)(a)b')", "aa a"},
            {"match('aaab', '(a-)(a?)b')", "aa a"},
            {"match('abc', '()b()')", "2 3"},
            {"match('abc', '((a)(b))c')", "ab a b"},
            {"match('x=yy=y', '(y)=%1')", "y"},
            {"match('f[a[b]c]d]', '%b[]')", "[a[b]c]"},
            {"match('|a|b|', '%b||')", "|a|"},
            {"match('a^b$c', 'a^b$c')", "a^b$c"},
            {"match('a]-b', '[]-]+')", "]-"},
            {"match('a]b', '[^]]+', 2)", "b"},
            {"match('09afG', '[%da-f]+')", "09af"},
            {"match('b', '[c-a]')", "nil"},
            {"match('ab_1 ', '%w+%p%x%s')", "ab_1 "},
            {"match('ab12', '%D+')", "ab"},
            {"match('\\200\\255a', '[\\128-\\255]+(.)')", "a"},
            {"gsub('one two', '%f[%w]%w+%f[%W]', '<%0>')", "<one> <two> 2"},
            {"gsub('abc', '%w*', '-')", "- 1"},
            {"gsub('abc', '', '-')", "-a-b-c- 4"},
            {"gsub('aaa', '^a', 'b')", "baa 1"},
            {"gsub('aaa', 'a', '%%', 2)", "%%a 2"},
            {"gsub('a=1', '(.)=(.)', '%2=%1')", "1=a 1"},
            {"gsub('a b', '%a', {a = 1, b = false})", "1 b 2"},
            {"gsub('a b', '%a', string.upper)", "A B 2"},
            {"gmatch('a,b', '[^,]*', 2)()", ""},
            {"gmatch('a^b', '^b')()", "^b"},
            {"match('b', 'a[')", "nil"},
            {"match('a', 'a[')", "malformed pattern (missing ']')"},
            {"match('a', 'a%')", "malformed pattern (ends with '%')"},
            {"match('a', '(a')", "unfinished capture"},
            {"match('a', 'a)')", "invalid pattern capture"},
            {"match('a', '(a%1)')", "invalid capture index %1"},
            {"match('a', '%fa')", "missing '[' after '%f' in pattern"},
            {"match('a', '%bx')", "malformed pattern (missing arguments to '%b')"},
            {"gsub('a', 'a', '%2')", "invalid capture index %2"},
            {"gsub('a', 'a', '%x')", "invalid use of '%' in replacement string"},
            {"match('', ('()'):rep(33))", "too many captures"},
        };
        Authored lua;
        for (const auto& [call, answer] : answers) {
            const std::string output = lua.run("print(string." + call + ")");
            const std::string_view place = "script:1: ";
            QCOMPARE(call + ": " + output.substr(output.starts_with(place) ? place.size() : 0), call + ": " + answer);
        }
    }

    void eachClassHasItsBytes() {
        QCOMPARE(Authored().run(R"(local all = "" for byte = 0, 255 do all = all .. string.char(byte) end
            for name in ("acdglpsuwxA"):gmatch(".") do print(select(2, all:gsub("%" .. name, ""))) end)"),
                 "52 | 33 | 10 | 94 | 26 | 32 | 6 | 26 | 62 | 22 | 204");
    }
};

ORRERY_SUITE(PatternsTest)

} // namespace orrery::test

#include "patterns_test.moc"
