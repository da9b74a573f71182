#include "engine/playback/joint_reading.h"
#include "engine/recording/verification.h"
#include "tests/script/authored.h"
#include "tests/script/scripted.h"
#include "tests/support/level_arm.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

namespace orrery::test {

class JointScriptsTest : public QObject {
    Q_OBJECT

    static Scene updating(const Scene& scene, std::string_view statements) {
        return withScript(
            scene, "/Pivot",
            fmt::format("function Script.Update(self) local joint = self.object:Joint() {} end", statements));
    }

    static JointReading readingOf(Scripted& played, double time) {
        return jointReadingOf(played.at(time), played.occurrence("/Pivot")).value();
    }

    const Scene arm_ = sceneOf(levelArmNodes);
    const std::string report_ = R"(
        print(("%.1f %.1f %.1f %.2f %.1f %.3f"):format(joint:GetCoordinate(), math.abs(joint:GetSpeed()),
              joint:GetEffort(), joint:GetForce().y, joint:GetTorque().z, joint:GetError()), joint:IsHolding()))";

private slots:
    void aBehaviourReadsItsJoint() {
        Scripted played(updating(with(arm_, "/Pivot:joint.angle=30"), R"(
            if Time.step == 0 then print(("%.1f"):format(joint:GetCoordinate())) joint:SetTarget(420) end
            assert(self.object:Get("joint.angle") == joint:GetCoordinate("angle"))
            if Time.step == 240 then )" + report_ + " end"));
        QCOMPARE(played.printed(2.1), "30.0 | 420.0 0.0 4.9 19.62 4.9 0.000 true");
    }

    void aControllerHoldsAnArmAndIsReplayedExactly() {
        Scripted played(updating(arm_, R"(
            local angle = joint:GetCoordinate()
            joint:SetEffort(9.81 * math.cos(math.rad(angle)) + 1.2 * (40 - angle) - 0.2 * joint:GetSpeed()))"));
        QVERIFY(readingOf(played, 0.1).coordinate().value() < 15);
        VERIFY_NEAR(readingOf(played, 4).coordinate().value(), 40, 0.05);
        VERIFY_NEAR(readingOf(played, 4).effort(), 9.81 * std::cos(glm::radians(40.0)), 0.02);

        const Verification again = must(verify(played.playback().worlds[0].def, 4));
        QVERIFY(again.resumedFrom && !again.resumed && !again.repeated && !again.stop);
    }

    void anEffortAndATargetEachEndTheOther() {
        Scripted played(updating(withAll(arm_, {"/:gravity=0,0,0", "/Pivot:joint.motor=true"}), R"(
            if Time.step == 0 then joint:SetEffort(2) end
            if Time.step == 60 then joint:SetTarget(-10) end)"));
        const double inertia = 2.0 / 3 + 2 * 0.05 * 0.05 / 12;
        VERIFY_NEAR(readingOf(played, 0.5).speed().value(), glm::degrees(2 / inertia * 0.5), 0.1);
        VERIFY_NEAR(readingOf(played, 2).coordinate().value(), -10, 0.01);
        QCOMPARE(played.at(2).tableau.nodeAt(played.occurrence("/Pivot")).get(attr::jointAddedTorque), 0.0);
    }

    void aSliderIsDrivenInMetresAndNewtons() {
        Scripted played(updating(with(arm_, "/Pivot:joint.type=slider"), R"(
            if Time.step < 120 then joint:SetTarget(0.25) else joint:SetEffort(4) end
            if Time.step == 240 then print(("%.1f"):format(self.object:Get("joint.travel") - 0.25), joint:GetEffort()) end)"));
        QCOMPARE(played.printed(2.1), "1.0 4.0");
    }

    void aBrokenJointTellsItsLoadAndThenHasNoCoordinate() {
        Scripted played(withScript(with(arm_, "/Pivot:joint.break_torque=5"), "/Pivot", R"(
            function Script.OnJointBreak(self, force, torque) print(("%.2f %.2f"):format(force, torque)) end
            function Script.Update(self)
                local joint = self.object:Joint()
                if Time.step == 9 then print(joint:IsHolding(), joint:GetCoordinate(), joint:GetEffort()) end
            end)"));
        QCOMPARE(played.printed(0.1), "19.62 9.81 | false nil 0.0");
    }

    void whatCannotBeDoneIsRefusedByName() {
        const auto failureOf = [](const Scene& scene, std::string_view statement) {
            return Scripted(updating(scene, statement)).failure();
        };
        VERIFY_MENTIONS(failureOf(with(arm_, "/Pivot:joint.type=cone"), "joint:SetTarget(1)"),
                        "/Pivot is a cone joint");
        VERIFY_MENTIONS(failureOf(with(arm_, "/Pivot:joint.type=custom"), "joint:SetTarget(1)"), "joint.target_angles");
        VERIFY_MENTIONS(failureOf(with(arm_, "/Pivot:joint.type=cone"), "joint:GetSpeed('angle')"),
                        "it has swing, twist");
        VERIFY_MENTIONS(failureOf(with(arm_, "/Pivot:joint.follows=2"), "joint:SetTarget(1)"), "follows another joint");
        VERIFY_MENTIONS(failureOf(arm_, "joint:SetEffort(0 / 0)"), "finite");
        QCOMPARE(failureOf(arm_, "assert(GameObject.Find('Bar'):Joint() == nil)"), "");
    }

    void anAuthoringScriptSetsATargetAndReadsAtATime() {
        const ScratchFolder folder;
        Authored lua(with(arm_, "/Pivot:joint.servo=false"));
        lua.folder = folder.path("").toStdString();
        QCOMPARE(lua.run(R"(
            local pivot = GameObject.Find("/Pivot")
            local joint = pivot:Joint()
            joint:SetTarget(60)
            print(joint:GetCoordinate(), pivot:Get("joint.servo"))
            Timeline.Materialized(2, function()
                assert(pivot:Get("joint.angle") == joint:GetCoordinate()))" +
                         report_ + R"(
            end)
            Physics.ExportJointCsv("arm.csv", 0)
            pivot:Set("joint.break_torque", 1)
            assert(Physics.Events(1)[1].torque > 1))"),
                 "0.0 true | 60.0 0.0 4.9 19.62 4.9 0.000 true");
        VERIFY_MENTIONS(folder.read("arm.csv"), "0,0,/Pivot,default,hinge,angle,0,");
    }
};

ORRERY_SUITE(JointScriptsTest)

} // namespace orrery::test

#include "joint_scripts_test.moc"
