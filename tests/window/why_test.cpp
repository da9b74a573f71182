#include "tests/support/suite.h"
#include "tests/why/props.h"
#include "tests/window/driver.h"
#include "viewer/analysis/problem_page.h"
#include "viewer/why/chain_strip.h"

#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <QToolButton>

namespace orrery::test {
namespace {

const Inquiry& inquiryOf(const Driver& user) {
    return *user.window().findChild<Inquiry*>();
}

std::string answerShownTo(const Driver& user) {
    const auto& list = user.find<QListWidget>("whyChain");
    QStringList rows{user.find<QLabel>("whyHeadline").text()};
    for (int row = 0; row < list.count(); ++row)
        rows.push_back(list.item(row)->text());
    return rows.join('|').toStdString();
}

} // namespace

class WhyTest : public QObject {
    Q_OBJECT

private slots:
    void theChainIsShownCanBeWalkedAndGoesWithAnEdit() {
        const Driver user(floorNode + ',' + ballProp(1, "Cue", {0, 0.5, 0}, 4) + ',' + ballProp(2, "Red", {2, 0.5, 0}));
        user.enterTime("1");
        user.clickRow("/Red");
        const QList<QAction*> offered = user.window().findChild<QMenu*>("context")->actions();
        QVERIFY(std::ranges::count(offered, QString("analysis.why"), &QObject::objectName) == 1);
        user.press("Shift+F8");
        QTRY_VERIFY(inquiryOf(user).phase() == Inquiry::Phase::Answered);
        for (const char* words : {"/Red moves at 4 m/s at 1 s.|First cause|Cue starts at 4 m/s.\n0 s|Then|",
                                  "Cue knocks Red with 4 N·s.\n0.25", "|Confirmed|", "|Robust|"})
            VERIFY_MENTIONS(answerShownTo(user), words);

        auto& strip = user.find<ChainStrip>("whyStrip");
        user.click(strip, {qRound(strip.badgePositions().at(1)), 10});
        VERIFY_NEAR(user.time(), 0.25, 0.01);
        QCOMPARE(user.selected(), QStringList{"/Cue"});
        auto& list = user.find<QListWidget>("whyChain");
        VERIFY_MENTIONS(list.currentItem()->text().toStdString(), "knocks");
        user.click(*list.viewport(), list.visualItemRect(list.item(1)).center());
        QCOMPARE(user.time(), 0.0);

        user.window().document().apply("Edit", Result<Scene>(with(user.scene(), "/Cue:color=1,0,0")));
        QVERIFY(strip.isVisible());
        user.window().document().apply("Edit", Result<Scene>(with(user.scene(), "/Cue:body.velocity=2,0,0")));
        QVERIFY(!strip.isVisible());
        QTest::qWait(0);
        user.click(user.find<QToolButton>("whyAgain"));
        QTRY_VERIFY(inquiryOf(user).phase() == Inquiry::Phase::Answered);
        VERIFY_MENTIONS(answerShownTo(user), "/Red moves at 2 m/s at 1 s");
    }

    void aProblemLeadsToTheLineOfItsScript() {
        const Driver user(floorNode + ',' + boxProp(1, "Crate", {0, 0.5, 0}), withLua({}));
        user.window().document().apply(
            "Edit", Result<Scene>(updating(user.scene(), "/Crate",
                                           "if Time.step == 120 then o:SetPosition(Vector3.new(3, 0.1, 0)) end")));
        user.press("F8");
        auto& page = user.find<ProblemPage>("problems");
        QTRY_COMPARE(page.model()->rowCount(), 1);
        user.click(*page.viewport(), page.linksOf(page.model()->index(0, 0)).at(0).second.center());
        QTRY_VERIFY(inquiryOf(user).phase() == Inquiry::Phase::Answered);
        VERIFY_MENTIONS(answerShownTo(user), "Line 3 of Crate's script teleports Crate.\n1 s|Confirmed");
        const QSignalSpy requests(&user.workspace(), &Workspace::scriptRequested);
        user.click(user.find<QToolButton>("whyScript"));
        QCOMPARE(requests.at(0).at(1).toInt(), 3);
    }

    void aLongQuestionCanBeCancelled() {
        const Driver user(floorNode + ',' + ballProp(1, "Ball", {0, 3, 0}));
        user.window().findChild<Inquiry*>()->ask(pathIn(user.scene(), "/Ball"), 80'000);
        QTRY_VERIFY(!user.notice("why").empty());
        user.click(*user.window().notices().findChild<QPushButton*>());
        QVERIFY(inquiryOf(user).phase() == Inquiry::Phase::Cancelled && user.notice("why").empty());
    }
};

ORRERY_SUITE(WhyTest)

} // namespace orrery::test

#include "why_test.moc"
