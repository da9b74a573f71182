#include "tests/recorders/recording.h"
#include "tests/support/suite.h"

#include <set>

namespace orrery::test {

class RealEnginesTest : public QObject, RecordedPrograms {
    Q_OBJECT

    /// Each as its type and the names of its bodies.
    std::string events() const {
        std::string text;
        const Json run = ask("simulate out.mcap --events");
        for (const Json& event : run["events"])
            text += fmt::format("{} {}\n", event["type"].get<std::string>(),
                                fmt::join(std::set{nameIn(event["a"]), nameIn(event["b"])}, ", "));
        return text;
    }

    static std::string nameIn(const std::string& path) { return path.substr(path.rfind('/') + 1); }

private slots:
    void theCaptureAgreesWithTheEngine_data() {
        QTest::addColumn<QString>("command");
        for (const char* command : {"bullet_scenes shapes", "bullet_scenes changes", "bullet_scenes joints",
                                    "bullet64_scenes robot", "bullet64_scenes changes", "box2d_scenes"})
            QTest::newRow(command) << QString(command);
    }

    void theCaptureAgreesWithTheEngine() {
        QFETCH(QString, command);
        const std::string wrong = disagreements(record(command));
        QVERIFY2(wrong.empty(), wrong.c_str());
    }

    void contactsAndTriggersAreEvents() {
        record("bullet_scenes changes");
        VERIFY_MENTIONS(events(), "trigger_enter Box 5, Sphere 2");
        record("box2d_scenes");
        const std::string flat = events();
        VERIFY_MENTIONS(flat, "trigger_enter Hull 6, Sensor");
        VERIFY_MENTIONS(flat, "contact_begin Chain 1, Hull 6");
        record("box2d_scenes", "--no-contacts");
        QVERIFY(events().find("contact_begin") == std::string::npos);
    }

    void whatCannotBeDescribedIsNamed() {
        record("bullet_scenes shapes");
        VERIFY_MENTIONS(run("tree out.mcap").errors, "1 body whose shape is only close to the true one");
    }

    void worldsComeAndGoWithTheirSubsteps() {
        QCOMPARE(disagreements(record("bullet_scenes worlds")), "");
        const Json worlds = ask("simulate out.mcap")["worlds"];
        QCOMPARE(worlds.size(), 4U);
        for (const Json& world : worlds)
            QVERIFY(world["steps"] == 60 && world["bodies"] == 1);
    }

    void bulletsQueriesKeepTheirResults_data() {
        QTest::addColumn<QString>("program");
        QTest::newRow("float") << "bullet_scenes";
        QTest::newRow("double") << "bullet64_scenes";
    }

    void bulletsQueriesKeepTheirResults() {
        QFETCH(QString, program);
        VERIFY_MENTIONS(record(program + " queries"), "caught 7");
        const Json queries = ask("simulate out.mcap --queries")["queries"];
        std::string summary;
        for (const Json& query : queries) {
            summary += fmt::format("{:.2f} {}:", query["time"].get<double>(), query["tag"].get<std::string>());
            for (const Json& hit : query["hits"])
                summary += " " + nameIn(hit["path"]);
            summary += "\n";
        }
        QCOMPARE(summary, "0.10 rayTest: Box 1\n0.10 rayTest: Sphere 2 Box 1\n0.10 rayTest:\n"
                          "0.10 convexSweepTest: Sphere 2\n0.10 contactTest: Box 1\n");
        QCOMPARE(nameIn(queries[0]["path"]), "Sphere 2");
        QVERIFY(queries[2]["skipped"][0]["reason"] == "layer_mask");
        VERIFY_NEAR(queries[3]["hits"][0]["distance"].get<double>(), 3.75, 0.01);
    }

    void box2dsRaysKeepTheirResults() {
        record("box2d_scenes");
        const Json queries = ask("simulate out.mcap --queries")["queries"];
        QCOMPARE(queries.size(), 6U);
        VERIFY_NEAR(queries[0]["hits"][0]["point"][1].get<double>(), 1, 1e-5);
        QVERIFY(queries[1]["hits"].size() == 1 && nameIn(queries[1]["hits"][0]["path"]) == "Box 2");
        QVERIFY(queries[5]["hits"].empty());
    }

    void enginesThatAreLoadedLaterShareTheCapture() {
        record("loader $BUILD/recorded/bullet_scenes.so $BUILD/recorded/bullet64_scenes.so "
               "$BUILD/recorded/box2d_scenes.so queries");
        const Json run = ask("simulate out.mcap --queries");
        QCOMPARE(run["worlds"].size(), 3U);
        QCOMPARE(run["queries"].size(), 5U + 5U + 6U);
    }

    void theSecondHeaderRecordsABuiltInBullet() {
        const std::string printed = outputOf("bullet_built_in out.mcap");
        QCOMPARE(printed, outputOf("bullet_built_in"));
        VERIFY_MENTIONS(printed, "32 ticks");
        QCOMPARE(disagreements(printed), "");
        QCOMPARE(inspectNamed("Sphere 4", "0")["attributes"]["collider.ignores"].dump(),
                 inspectNamed("Ball", "0")["attributes"].at("collider.groups").dump());
        const Json run = ask("simulate out.mcap --queries");
        QVERIFY(run["worlds"][0]["steps"] == 32 && nameIn(run["worlds"][0]["world"]) == "Level");
        QVERIFY(run["queries"][0]["tag"] == "sight" && nameIn(run["queries"][0]["hits"][0]["path"]) == "Ball");
        QVERIFY(run["printed"][0]["text"] == "seen" && nameIn(run["printed"][0]["path"]) == "Ball");
    }
};

ORRERY_SUITE(RealEnginesTest)

} // namespace orrery::test

#include "real_engines_test.moc"
