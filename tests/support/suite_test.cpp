#include "tests/support/suite.h"

#include <QCoreApplication>
#include <QProcess>

namespace orrery::test {

/// It fails and skips on purpose, so it is a suite only in the process that `SuiteTest` starts.
class FlawedSample : public QObject {
    Q_OBJECT

private slots:
    void someRowsFail_data() {
        QTest::addColumn<bool>("works");
        QTest::newRow("broken") << false;
        QTest::newRow("sound") << true;
    }
    void someRowsFail() {
        QFETCH(const bool, works);
        must(works ? Status() : fail("the step went wrong"));
    }

    void eachRowIsSkipped_data() { someRowsFail_data(); }
    void eachRowIsSkipped() { QSKIP("It is too cold (below zero) today."); }
    void isSkipped() { QSKIP("It is too dark."); }
    void comesLast() { QCOMPARE(must(Result<int>(4)), 4); }
};

[[maybe_unused]] const bool isSampleRegistered =
    qEnvironmentVariableIsSet("ORRERY_TEST_SAMPLE") &&
    registerSuite("tests/sample_test.cpp", [] { return std::unique_ptr<QObject>(new Catching<FlawedSample>); });

class SuiteTest : public QObject {
    Q_OBJECT

    std::string output_;
    int exitCode_ = 0;

    static std::string summaryOf(const std::string& log) {
        QProcess awk;
        awk.start("awk", {"-f", "packaging/skipped_tests.awk"});
        awk.write(log.c_str());
        awk.closeWriteChannel();
        awk.waitForFinished();
        return awk.readAllStandardOutput().toStdString();
    }

private slots:
    void initTestCase() {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("ORRERY_TEST_SAMPLE", "1");
        QProcess sample;
        sample.setProcessEnvironment(environment);
        sample.start(QCoreApplication::applicationFilePath(), {"sample"});
        QVERIFY(sample.waitForFinished());
        QCOMPARE(sample.exitStatus(), QProcess::NormalExit);
        output_ = sample.readAllStandardOutput().toStdString();
        exitCode_ = sample.exitCode();
    }

    void aFailedMustFailsOnlyItsOwnTest() {
        QCOMPARE(exitCode_, 1);
        VERIFY_MENTIONS(output_, "FAIL!  : orrery::test::FlawedSample::someRowsFail(broken)");
        VERIFY_MENTIONS(output_, "suite_test.cpp:");
        VERIFY_MENTIONS(output_, "the step went wrong");
        VERIFY_MENTIONS(output_, "PASS   : orrery::test::FlawedSample::someRowsFail(sound)");
        VERIFY_MENTIONS(output_, "PASS   : orrery::test::FlawedSample::comesLast()");
        VERIFY_MENTIONS(output_, " 1 failed");
    }

    void theSummaryCountsAndNamesWhatWasSkipped() {
        QCOMPARE(summaryOf("7/9 Test: some/suite\n" + output_),
                 std::string("\nTests skipped: 3\n"
                             "  It is too cold (below zero) today. (2)\n"
                             "    some/suite eachRowIsSkipped (broken, sound)\n"
                             "  It is too dark. (1)\n"
                             "    some/suite isSkipped\n"));
        QCOMPARE(summaryOf("7/9 Test: some/suite\n"), std::string("\nTests skipped: 0\n"));
    }
};

ORRERY_SUITE(SuiteTest)

} // namespace orrery::test

#include "suite_test.moc"
