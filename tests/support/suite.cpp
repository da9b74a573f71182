#include "tests/support/suite.h"

#include <fmt/format.h>

#include <map>

namespace orrery::test {
namespace {

std::multimap<QString, SuiteFactory>& suites() {
    static std::multimap<QString, SuiteFactory> byName;
    return byName;
}

} // namespace

bool registerSuite(std::string_view sourceFile, SuiteFactory create) {
    const QString file = QString::fromUtf8(sourceFile.data(), std::ssize(sourceFile));
    suites().emplace(file.section("tests/", -1).remove("_test.cpp"), create);
    return true;
}

int runSuites(const QStringList& arguments) {
    QStringList forQtTest = arguments;
    const bool isNamed = arguments.size() > 1 && !arguments[1].startsWith('-');
    const QString wanted = isNamed ? forQtTest.takeAt(1) : QString();
    if (isNamed && !suites().contains(wanted)) {
        fmt::print(stderr, "There is no suite {}. There are:\n", wanted.toStdString());
        for (const auto& [name, create] : suites())
            fmt::print(stderr, "  {}\n", name.toStdString());
        return 2;
    }

    // Qt 6.4 answers an abort by aborting again, without end.
    forQtTest.append("-nocrashhandler");

    bool failed = false;
    for (const auto& [name, create] : suites())
        if (!isNamed || name == wanted)
            failed |= QTest::qExec(create().get(), forQtTest) != 0;
    return failed ? 1 : 0;
}

} // namespace orrery::test
