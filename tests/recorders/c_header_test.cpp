#include "tests/recorders/recording.h"
#include "tests/support/suite.h"

namespace orrery::test {

class CHeaderTest : public QObject, RecordedPrograms {
    Q_OBJECT

    /// The block of that language in the manual.
    static std::string manualsExample(const std::string& language) {
        const std::string page = must(readFile("docs/recording.md")).toStdString();
        const std::size_t start = page.find('\n', page.find("```" + language + "\n")) + 1;
        return page.substr(start, page.find("```", start) - start);
    }

    void install() const { outputOf("cmake --install \"$BUILD\" --component recorders --prefix prefix"); }

private slots:
    void theManualsFirstCaptureBuildsAsC99WithPkgConfig() {
        install();
        folder_.write("ball.c", "#include <stdio.h>\n" + manualsExample("c"));
        outputOf("cc -std=c99 -pedantic -Wall -Wextra -Wconversion -fsyntax-only -Iprefix/include ball.c");
        outputOf(
            "cc -std=c99 ball.c $(PKG_CONFIG_PATH=prefix/share/pkgconfig pkg-config --cflags --libs orrery-record)");
        outputOf("./a.out && mv ball.mcap out.mcap && orrery tree out.mcap");
        VERIFY_NEAR(inspectNamed("Ball", "0")["position"][1].get<double>(), 5, 1e-9);
        VERIFY_NEAR(inspectNamed("Ball", "0.5")["position"][1].get<double>(), 3.75, 1e-6);
    }

    void theCMakePackageIsFound() {
        install();
        folder_.write("user/ball.c", manualsExample("c"));
        folder_.write("user/CMakeLists.txt",
                      "cmake_minimum_required(VERSION 3.16)\nproject(User C)\nadd_executable(game ball.c)\n" +
                          manualsExample("cmake"));
        outputOf("cmake -S user -B user/build -G Ninja -DCMAKE_PREFIX_PATH=\"$PWD/prefix\" && ninja -C user/build");
        outputOf("user/build/game && mv ball.mcap out.mcap");
        VERIFY_NEAR(duration(), 1, 1e-6);
    }

    void everyMessageArrivesAndNullHandlesDoNothing() {
        QCOMPARE(outputOf("own_engine everything"), "1 0\n");
        VERIFY_MENTIONS(run("tree out.mcap").errors, "a mesh with an index past its last point");
        QVERIFY(inspectNamed("Crate", "2")["exists"] == true && inspectNamed("Crate", "3")["exists"] == false);
        QVERIFY(inspectNamed("Door", "2")["effort"] == 12);
        const Json contact = inspectNamed("Ball", "2")["contacts"][0];
        QVERIFY(contact["depth"] == 0.25 && contact["force"] == 6);

        const Json run = ask("simulate out.mcap --queries");
        QCOMPARE(run["queries"].size(), 1U);
        const Json ray = run["queries"][0];
        QVERIFY(ray["tag"] == "ground" && ray["time"] == 2 && ray["path"] == paths().at("Ball"));
        QVERIFY(ray["hits"][0]["path"] == paths().at("Crate") && ray["hits"][0]["distance"] == 1.5);
        QCOMPARE(run["printed"].size(), 2U);
        QVERIFY(run["printed"][0]["text"] == "100% sure");
        VERIFY_MENTIONS(run["printed"][1]["text"].get<std::string>(), "orrerySetBody has not added");
    }

    void whatRepeatsIsWrittenOnce() {
        outputOf("own_engine repetition");
        QVERIFY(folder_.read("out.mcap").size() < 60'000);
        VERIFY_NEAR(duration(), 99, 1e-9);
    }

    void threadsShareACapture() {
        outputOf("own_engine threads");
        for (const char* name : {"A", "B", "C", "D"})
            QVERIFY(inspectNamed(name, "300")["position"][1] == 300);
        QCOMPARE(ask("simulate out.mcap")["printed"].size(), 800U);
    }

    void aLogLineSurvivesACrash() {
        QCOMPARE(shell("own_engine crash; exit $?").status, 128 + 9);
        const Json run = ask("simulate out.mcap");
        QVERIFY(run["printed"][0]["text"] == "last words" && run["worlds"][0]["steps"] == 3);
        QVERIFY(run["printed"][0]["time"] == 3);
    }

    void aLimitOnSizeLeavesWholeSteps() {
        QCOMPARE(outputOf("own_engine limit"), "File too large\n");
        const std::string bytes = folder_.read("out.mcap");
        const std::string emptyLists(8, '\0');
        QVERIFY(bytes.size() > 4800 && bytes.size() < 5000 && bytes.ends_with(emptyLists));
        const double last = duration();
        QVERIFY(last > 20 && inspectNamed("Ball", std::to_string(last))["position"][1] == last);
    }

    void aClosedPipeOnlyStopsTheRecording() { QCOMPARE(outputOf("own_engine pipe"), "Broken pipe\n"); }

    void theLastSecondsAreAWholeCaptureInBoundedMemory() {
        const int kilobytesGrown = std::stoi(outputOf("own_engine churn"));
        QVERIFY(kilobytesGrown < 500); // The shapes alone come to 9 MB.
        QCOMPARE(run("tree out.mcap").errors, "");
        VERIFY_NEAR(duration(), 5, 1e-9);
        QVERIFY(inspectNamed("Ball", "0")["position"][1] == 7);
        const auto topAt = [&](const QString& time) {
            return ask("query out.mcap raycast --origin 20,21000,0 --direction 0,-1,0 --time " +
                       time)["hits"][0]["point"][1];
        };
        VERIFY_NEAR(topAt("0").get<double>(), 19'995, 0.01);
        VERIFY_NEAR(topAt("5").get<double>(), 20'000, 0.01);
    }
};

ORRERY_SUITE(CHeaderTest)

} // namespace orrery::test

#include "c_header_test.moc"
