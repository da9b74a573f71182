#include "engine/analysis/problems.h"
#include "engine/authoring/rigs/ragdoll.h"
#include "engine/authoring/structure.h"
#include "engine/io/opening/opening.h"
#include "engine/io/scene_format.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "tests/authoring/fixtures.h"
#include "tests/authoring/mannequin.h"
#include "tests/script/authored.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

const std::string hipsOfDoll = "/Figure/Hips";
const std::string shinOfDoll = hipsOfDoll + "/ThighL/ShinL";
const std::string armOfDoll = hipsOfDoll + "/Spine/CollarL/ArmL";
const std::string handOfDoll = armOfDoll + "/ForearmL/HandL";

Scene limpAt(const Scene& scene, double time) {
    return must(makeRagdoll(scene, pathIn(scene, "/Figure"), time));
}

std::string namesWhere(const Scene& scene, const std::function<bool(const Node&)>& test) {
    std::set<std::string> names;
    scene.nodes().forEach([&](const Node& node) {
        if (test(node))
            names.insert(node.name);
    });
    return fmt::to_string(fmt::join(names, " "));
}

double massOfDoll(const Scene& scene) {
    double mass = 0;
    scene.nodes().forEach([&](const Node& node) { mass += node.isSimulated() ? node.get(attr::bodyMass) : 0; });
    return mass;
}

/// In metres.
double widestTear(Played& played, double time) {
    const Moment moment = played.at(time);
    double widest = 0;
    for (const std::size_t joint : played.playback().worlds.front().joints)
        widest = std::max<double>(widest, moment.jointStateOf(joint).value().error);
    return widest;
}

bool sleepsAt(Played& played, std::string_view path, double time) {
    return played.at(time).stateOf(played.occurrence(path))->sleeping;
}

/// It walks along X at 1 m/s, shrugs, stretches its spine, bends a knee and a finger, and lifts an arm.
Scene fidgeting() {
    return Mannequin()
        .animate("Hips", attr::position, {1, 0.95, 0})
        .animate("Spine", attr::position, {0, 0.25, 0})
        .animate("CollarL", attr::rotation, {40, 0, 0})
        .animate("ArmL", attr::rotation, {0, 110, 0})
        .animate("FingerL", attr::rotation, {-60, 0, 0})
        .animate("ShinL", attr::rotation, {0, 0, -80})
        .scene();
}

} // namespace

class RagdollTest : public QObject {
    Q_OBJECT

private slots:
    void anyRiggingGivesTheSameDoll_data() {
        QTest::addColumn<double>("scale");
        QTest::addColumn<bool>("isAskew");
        QTest::addColumn<bool>("hasLooseFeet");
        QTest::newRow("plain") << 1.0 << false << false;
        QTest::newRow("centimetres and askew") << 0.01 << true << false;
        QTest::newRow("feet beside the hips") << 100.0 << true << true;
    }

    void anyRiggingGivesTheSameDoll() {
        QFETCH(double, scale);
        QFETCH(bool, isAskew);
        QFETCH(bool, hasLooseFeet);
        const Scene scene = limpAt(Mannequin({scale, isAskew, hasLooseFeet}).scene(), 0);
        QCOMPARE(namesWhere(scene, &Node::isSimulated),
                 "ArmL ArmR FootL FootR ForearmL ForearmR HandL HandR Hips Neck ShinL ShinR Spine ThighL ThighR");
        QCOMPARE(namesWhere(scene, [](const Node& node) { return node.get(attr::jointType) == JointType::Hinge; }),
                 "ForearmL joint ForearmR joint ShinL joint ShinR joint");
        VERIFY_NEAR(massOfDoll(scene), 60, 15);

        Played played(scene);
        const Moment start = played.at(0);
        const std::size_t shin = played.occurrence(shinOfDoll);
        const Collider& collider = *start.colliderOf(shin);
        VERIFY_NEAR(start.tableau.placements[shin].pose.apply(collider.mass.centre), Vec3(0, 0.29, -0.09), 0.02);
        VERIFY_NEAR(collider.mass.volume, 0.003, 0.001);
        QCOMPARE(fmt::to_string(fmt::join(played.playback().warnings, " ")), "");
    }

    void aMirroredFigureIsFittedToo() {
        Played played(limpAt(with(Mannequin({.isAskew = true}).scene(), "/Figure:scale=[1, 1, -1]"), 0));
        const Moment start = played.at(0);
        const std::size_t shin = played.occurrence(shinOfDoll);
        const Collider& collider = *start.colliderOf(shin);
        VERIFY_NEAR(start.tableau.placements[shin].pose.apply(collider.mass.centre), Vec3(0, 0.29, 0.09), 0.02);
        QVERIFY(widestTear(played, 0.1) < 1e-3);
    }

    void kneesBendBackAndElbowsForwardsWithoutAClip() {
        const Scene scene = limpAt(Mannequin({.isAskew = true}).scene(), 0);
        const auto axisOf = [&](const std::string& joint) {
            return placementIn(scene, joint).pose.rotation * unitAxis(2);
        };
        VERIFY_NEAR(cross(axisOf(hipsOfDoll + "/ThighL/ShinL joint"), Vec3(0, -1, 0)), Vec3(-1, 0, 0), 0.02);
        VERIFY_NEAR(cross(axisOf(armOfDoll + "/ForearmL joint"), Vec3(0, 0, -1)), Vec3(1, 0, 0), 0.02);
    }

    void itFollowsItsClipAndFliesOnWhole() {
        const Scene before = fidgeting();
        Played played(limpAt(before, 1.75));
        for (const double time : {0.3, 1.25, 1.75})
            VERIFY_NEAR(played.position(handOfDoll, time), placementIn(before, handOfDoll, time).pose.position, 1e-6);
        VERIFY_NEAR(played.velocity(hipsOfDoll, 1.75), Vec3(1, 0, 0), 0.01);
        for (const double time : {1.75, 1.76, 1.8, 2.5})
            QVERIFY(widestTear(played, time) < 1e-3);
        // No limit or anchor throws a limb: in a step, it goes about where the clip would take it.
        const double next = 1.75 + 1 / 120.0;
        VERIFY_NEAR(played.position(handOfDoll, next), placementIn(before, handOfDoll, next).pose.position, 0.005);
    }

    void itSettlesWithoutFoldingAndEveryBoneKeepsStill() {
        Played played(limpAt(fidgeting(), 0.5));
        QVERIFY(sleepsAt(played, hipsOfDoll, 7));
        const Moment rest = played.at(7);
        const Bounds skin = visibleExtent(rest.tableau, played.occurrence("/Figure")).bounds;
        QVERIFY(skin.max.y < 0.8 && skin.min.y > -0.1);
        QVERIFY(length(skin.size()) > 1.3);
        VERIFY_NEAR(played.rotation(handOfDoll + "/FingerL", 7.4), played.rotation(handOfDoll + "/FingerL", 7), 1e-9);
        QCOMPARE(findProblems(rest.playback, 7).total(), 0U);
    }

    void limitsWidenForTheClip() {
        const std::string neck = hipsOfDoll + "/Spine/Neck joint";
        QCOMPARE(nodeIn(limpAt(Mannequin().scene(), 0), neck).get(attr::jointSwingLimit), 35.0);
        const Scene nodding = limpAt(Mannequin().animate("Neck", attr::rotation, {0, 0, -75}).scene(), 0);
        VERIFY_NEAR(nodeIn(nodding, neck).get(attr::jointSwingLimit), (35 + 75) / 2.0, 2);
    }

    void onlyLimbsThatOverlapIgnoreEachOther() {
        const auto ignoring = [](const Scene& scene) {
            return namesWhere(scene, [](const Node& node) { return node.attributes.isSet(attr::colliderIgnores); });
        };
        const Scene crossed = limpAt(Mannequin().animate("ThighL", attr::rotation, {-14, 0, 0}).scene(), 1);
        VERIFY_MENTIONS(ignoring(crossed), "ShinR");
        QCOMPARE(ignoring(must(goLimpAt(crossed, {}, 0))), "");
    }

    void theTimeCanBeChanged() {
        const Scene before = fidgeting();
        const Scene made = with(limpAt(before, 0.25), shinOfDoll + ":body.mass=7");
        const Scene later = must(goLimpAt(made, pathIn(made, shinOfDoll), 2.5));
        QCOMPARE(nodeIn(later, shinOfDoll).get(attr::bodyMass), 7.0);
        QCOMPARE(outline(later), outline(made));
        Played played(later);
        VERIFY_NEAR(played.position(handOfDoll, 2.5), placementIn(before, handOfDoll, 2.5).pose.position, 1e-6);
        QVERIFY(widestTear(played, 2.51) < 1e-3);
        QVERIFY(played.position(hipsOfDoll, 4).y < 0.5);
    }

    void aSwitchedClipMakesItAnew() {
        const Scene made = must(makeRagdoll(fidgeting(), {}, 0.5, 90));
        VERIFY_NEAR(massOfDoll(made), 90, 0.5);
        const Scene still = must(goLimpAt(with(made, "/Figure/Act until limp:clip.plays=false"), {}, 1));
        VERIFY_NEAR(massOfDoll(still), 90, 0.5);
        QCOMPARE(still.clips().size(), 1U);
        Played played(still);
        VERIFY_NEAR(played.position(hipsOfDoll, 1), Vec3(0, 0.95, 0), 1e-9);
        QVERIFY(widestTear(played, 1.01) < 1e-3);
    }

    void removingItGivesTheModelBack() {
        const Scene before = fidgeting();
        QCOMPARE(writeScene(must(removeRagdoll(limpAt(before, 1), {}))), writeScene(before));
    }

    void aBodyAroundTheSkinGivesWay() {
        const Scene scene = limpAt(with(Mannequin().scene(), "/Figure:body.type=dynamic"), 0);
        QVERIFY(!nodeIn(scene, "/Figure").hasBody());
        QVERIFY(nodeIn(scene, "/Floor").hasBody());
    }

    void eachFigureOfASceneGetsOne() {
        const Scene one = fidgeting();
        const Scene two = must(duplicate(one, pathsIn(one, {"/Figure"}))).scene;
        VERIFY_NEAR(massOfDoll(must(makeRagdoll(two, {}, 1))), 2 * massOfDoll(limpAt(one, 1)), 1e-6);
        VERIFY_NEAR(massOfDoll(limpAt(two, 1)), massOfDoll(limpAt(one, 1)), 1e-6);
    }

    void whatCannotBeDoneSaysWhy() {
        const Scene scene = Mannequin().scene();
        VERIFY_FAILS(makeRagdoll(scene, pathIn(scene, "/Floor"), 0), "has no skin");
        VERIFY_FAILS(makeRagdoll(limpAt(scene, 0), pathIn(scene, "/Figure/Skin"), 0), "is already a ragdoll");
        VERIFY_FAILS(makeRagdoll(scene, {}, 0, -1), "mass");
        VERIFY_FAILS(makeRagdoll(scene, {}, 1e9), "at a time from 0");
        VERIFY_FAILS(makeRagdoll(with(scene, "/Figure:scale=[0, 0, 0]"), {}, 0), "nothing to fit");
        VERIFY_FAILS(goLimpAt(scene, {}, 1), "is not a ragdoll");
        VERIFY_FAILS(removeRagdoll(scene, {}), "is not a ragdoll");
    }

    void aScriptDoesTheSame() {
        Authored lua(fidgeting());
        QCOMPARE(lua.run("figure = GameObject.Find('/Figure') figure:MakeRagdoll(1, 80) figure:GoLimp(2)"), "");
        QCOMPARE(writeScene(*lua.scene), writeScene(must(goLimpAt(must(makeRagdoll(fidgeting(), {}, 1, 80)), {}, 2))));
        QCOMPARE(lua.run("figure:RemoveRagdoll()"), "");
        QCOMPARE(massOfDoll(*lua.scene), 0.0);
    }

    void theExampleWalksAndFallsDownItsStairs() {
        Played played(must(openScene("resources/examples/ragdoll.orrery")).scene);
        VERIFY_NEAR(played.position(hipsOfDoll, 2), Vec3(-0.9, 1.84, 0), 0.03);
        QVERIFY(played.position(hipsOfDoll, 8).y < 0.7);
        QVERIFY(sleepsAt(played, hipsOfDoll, 8));
    }
};

ORRERY_SUITE(RagdollTest)

} // namespace orrery::test

#include "ragdoll_test.moc"
